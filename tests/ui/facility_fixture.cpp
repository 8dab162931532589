#include "tests/ui/facility_fixture.h"

#include "tests/support/activation.h"
#include "tests/support/programs.h"
#include "ui/pages/power/one_line_view.h"
#include "ui/shell/toast.h"
#include "ui/widgets/block_view.h"
#include "ui/widgets/findings_table.h"

#include <QApplication>
#include <QFile>
#include <QMenu>
#include <QPushButton>
#include <QTableView>
#include <QTest>

#include <algorithm>

namespace rackwright::test {

FacilityTest::FacilityTest() {
    workspace.reset(newPlan("Untitled plan"));
    showPage(PageId::Welcome);
}

std::string FacilityTest::textOf(const QString& view) {
    return named<BlockView>(view).accessibleDescription().simplified().toStdString();
}

std::string FacilityTest::awaited(const QString& view, const std::string& text) {
    waitUntil([&] { return textOf(view).find(text) != std::string::npos; });
    return textOf(view);
}

std::string FacilityTest::meter(const QString& label) {
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        if (widget->accessibleName() == label && widget->parentWidget()->inherits("rackwright::BudgetStrip")) {
            return widget->accessibleDescription().toStdString();
        }
    }
    return "no such meter";
}

const Finding* FacilityTest::finding(std::string_view rule) const {
    const std::vector<FindingGroup>& groups = workspace.evaluation().findings;
    const auto found = std::ranges::find(
        groups, rule, [](const FindingGroup& group) { return std::string_view(group.first().rule->id); });
    return found != groups.end() ? &found->first() : nullptr;
}

void FacilityTest::pick(const QString& button, const QString& entry) {
    const QList<QAction*> entries = named<QPushButton>(button).menu()->actions();
    for (QAction* action : entries.front()->menu() != nullptr ? entries.front()->menu()->actions() : entries) {
        if (action->text().startsWith(entry)) {
            action->trigger();
        }
    }
    settle();
}

void FacilityTest::clickFinding(std::string_view rule, int column) {
    auto& table = dynamic_cast<FindingsTable&>(named<QTableView>("Findings"));
    const QAbstractItemModel& model = *table.model();
    for (int row = 0; row < model.rowCount(); ++row) {
        if (model.index(row, 0).data() != "Missing data" && table.groupAt(row).first().rule->id == rule) {
            table.scrollTo(model.index(row, column));
            QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                              table.visualRect(model.index(row, column)).center());
            settle();
            return;
        }
    }
    FAIL() << "No finding " << rule;
}

void FacilityTest::clickPart(const std::string& name, Qt::KeyboardModifiers keys) {
    auto& diagram = named<OneLineView>("One-line diagram");
    const auto part = std::ranges::find(diagram.diagram().parts, name, &OneLine::Part::name);
    ASSERT_NE(part, diagram.diagram().parts.end()) << name;
    QTest::mouseClick(diagram.viewport(), Qt::LeftButton, keys, diagram.viewAt(part->box.middle()));
    settle();
}

void FacilityTest::clickCoolingUnit(std::size_t row) {
    auto& units = named<BlockView>("Coolers and CDUs");
    QTest::mouseClick(&units, Qt::LeftButton, {}, units.rowRect(row).center());
    settle();
}

void FacilityTest::dismissMessage() {
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (dynamic_cast<Toast*>(widget) != nullptr) {
            widget->hide();
        }
    }
}

std::string FacilityTest::exportedPdf() {
    const QString path = scratch.path("exported.pdf");
    QFile::remove(path);
    chooseFileWhenAsked(path);
    click("Export as PDF…");
    waitUntil([&] { return QFile::exists(path); });
    makeActive(&window);
    return textOfPdf(path);
}

} // namespace rackwright::test
