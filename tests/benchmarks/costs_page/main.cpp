// Changes a price or a term of the 127-node cluster, and times the real window until the Costs page is redrawn.
// The target is 100 ms.

#include "core/cost/price_book.h"
#include "core/files/logging.h"
#include "core/store/catalog/catalog_json.h"
#include "tests/support/home.h"
#include "ui/pages/costs/costs_page.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QPushButton>
#include <QTest>
#include <benchmark/benchmark.h>

namespace rackwright {
namespace {

void redrawCosts(benchmark::State& state, const char* tab, bool price) {
    Workspace workspace(builtInCatalog());
    MainWindow window(workspace);
    window.setWindowState(Qt::WindowNoState);
    window.resize(1440, 900);
    window.show();
    window.openFile(":/examples/training-cluster.yaml");
    workspace.showPage(PageId::Costs);
    auto* page = window.findChild<CostsPage*>();
    if (!QTest::qWaitFor([&] { return !page->counting() && !workspace.evaluating(); }, 60'000)) {
        state.SkipWithError("the plan was never counted");
    }
    for (QPushButton* button : page->findChildren<QPushButton*>()) {
        if (button->text() == tab) {
            button->click();
        }
    }
    int step = 0;
    for ([[maybe_unused]] auto round : state) {
        Plan plan = workspace.plan();
        plan.costs = price ? *cost::withField(plan.costs, "dgx-h100", cost::BookField::Price, 300'000 + ++step)
                           : *cost::withTerm(plan.costs, "years", std::to_string(3 + ++step % 3));
        workspace.apply("Change", plan);
        QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        page->repaint();
    }
}

// clang-format off
BENCHMARK_CAPTURE(redrawCosts, bill, "Bill of materials", true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(redrawCosts, ownership, "Ownership", false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(redrawCosts, renting, "Own or rent", false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(redrawCosts, offers, "Hosting offers", true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(redrawCosts, schedule, "Schedule", true)->Unit(benchmark::kMillisecond);
// clang-format on

} // namespace
} // namespace rackwright

int main(int argc, char** argv) {
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const rackwright::test::ScratchHome home;
    rackwright::logToFile();
    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("rackwright");
    benchmark::RunSpecifiedBenchmarks();
}
