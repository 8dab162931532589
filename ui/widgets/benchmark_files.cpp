#include "ui/widgets/benchmark_files.h"

#include "core/files/safe_write.h"
#include "core/import/benchmark_results.h"
#include "core/workload/workload_inputs.h"
#include "ui/widgets/workload_fields.h"
#include "ui/workspace/preferences.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QMessageBox>
#include <QSpinBox>

namespace rackwright {
namespace {

struct BenchmarkWords {
    Q_DECLARE_TR_FUNCTIONS(BenchmarkWords)
};

void sayOfBenchmark(QWidget* parent, QMessageBox::Icon icon, const QString& title, const std::string& text) {
    QMessageBox box(icon, title, qs(text), QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

/// The selected workload, unless the runs are of another one's model.
Result<const Workload*> workloadFor(const Workspace& workspace, const BenchmarkResult& result) {
    const auto suits = [&](const Workload& workload) {
        return fieldOf(workload.kind, Input::Tuning) != nullptr &&
               (result.modelTag.empty() || result.modelTag == modelTagOf(workload));
    };
    if (const Workload& selected = selectedWorkload(workspace);
        !workspace.plan().workloads.empty() && suits(selected)) {
        return &selected;
    }
    const auto found = std::ranges::find_if(workspace.plan().workloads, suits);
    return found != workspace.plan().workloads.end()
               ? Result<const Workload*>(&*found)
               : fail("No workload of this plan serves " +
                      (result.modelTag.empty()
                           ? "a language model"
                           : inQuotes(result.modelName.empty() ? result.modelTag : result.modelName)));
}

/// None if the user cancels.
std::optional<BenchmarkedOn> askForHardware(const Workspace& workspace, const Workload& workload,
                                            const std::string& system, bool askGpus, QWidget* parent) {
    QDialog dialog(parent);
    dialog.setWindowTitle(BenchmarkWords::tr("What was measured?"));
    auto* form = new QFormLayout(&dialog);
    auto* lead = new QLabel(
        BenchmarkWords::tr("The results will calibrate “%1”, but do not say what they ran on.").arg(qs(workload.name)));
    lead->setTextFormat(Qt::PlainText);
    form->addRow(lead);
    auto* systems = new QComboBox;
    for (const auto& [id, type] : workspace.catalog().equipment) {
        if (type->accelerators() > 0) {
            systems->addItem(qs(type->info.name()), qs(id));
        }
    }
    systems->setCurrentIndex(std::max(0, systems->findData(qs(system))));
    form->addRow(BenchmarkWords::tr("System"), systems);
    auto* gpus = new QSpinBox;
    gpus->setRange(1, 1024);
    const auto planned = workspace.catalog().findEquipment(system).and_then(
        [&](const Shared<Equipment>& type) { return sizeWorkload(workload, *type, workspace.catalog()); });
    gpus->setValue(planned ? planned->gpusPerCopy : 1);
    form->addRow(BenchmarkWords::tr("GPUs that served the model"), gpus);
    form->setRowVisible(gpus, askGpus);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    form->addRow(buttons);
    return dialog.exec() == QDialog::Accepted
               ? std::optional(BenchmarkedOn{systems->currentData().toString().toStdString(), gpus->value()})
               : std::nullopt;
}

} // namespace

void exportProofScript(Workspace& workspace, const std::string& system, QWidget* parent) {
    const QString title = BenchmarkWords::tr("Export the benchmark's commands");
    const Result<void> written =
        proofScript(selectedWorkload(workspace), system, workspace.catalog()).and_then([&](const std::string& script) {
            const QString path = QFileDialog::getSaveFileName(
                parent, title, preferences::lastFolder() + "/benchmark.sh", BenchmarkWords::tr("Shell scripts (*.sh)"));
            return path.isEmpty() ? Result<void>() : writeWholeFile(path, script).map([&] {
                workspace.announce(BenchmarkWords::tr("Saved %1").arg(QDir::toNativeSeparators(path)));
            });
        });
    if (!written) {
        sayOfBenchmark(parent, QMessageBox::Warning, title, written.error().message + ".");
    }
}

void importBenchmarkResults(Workspace& workspace, QStringList paths, const std::string& system, QWidget* parent) {
    const QString title = BenchmarkWords::tr("Import benchmark results");
    if (paths.isEmpty()) {
        paths = QFileDialog::getOpenFileNames(parent, title, preferences::lastFolder(),
                                              BenchmarkWords::tr("Results of vLLM or SGLang (*.json *.jsonl)"));
    }
    if (paths.isEmpty()) {
        return;
    }
    const Result<void> taken = readBenchmarkResults(paths).and_then([&](const std::vector<BenchmarkResult>& results) {
        return workloadFor(workspace, results.front()).and_then([&](const Workload* found) -> Result<void> {
            const Workload before = *found;
            const auto lacks = [&](auto holds) { return std::ranges::any_of(results, holds, &BenchmarkResult::point); };
            std::optional<BenchmarkedOn> otherwise = BenchmarkedOn{};
            if (lacks([](const OwnBenchmark& point) { return point.system.empty(); })) {
                otherwise = askForHardware(
                    workspace, before, system.empty() ? systemServing(workspace.plan(), before).value_or("") : system,
                    lacks([](const OwnBenchmark& point) { return point.gpus == 0; }), parent);
            }
            if (!otherwise) {
                return {};
            }
            const Result<Workload> after = withResults(before, results, *otherwise, workspace.catalog());
            return commitWorkload(workspace, title, after).map([&] {
                sayOfBenchmark(parent, QMessageBox::NoIcon, title,
                               describeResults(results, *otherwise, before, *after, workspace.catalog()));
            });
        });
    });
    if (!taken) {
        sayOfBenchmark(parent, QMessageBox::Warning, title,
                       "The results were not imported.\n\n" + taken.error().message + ".");
    }
}

} // namespace rackwright
