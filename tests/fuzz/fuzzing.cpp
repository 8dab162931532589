#include "tests/fuzz/fuzzing.h"

#include "core/export/output/check_output.h"
#include "core/files/logging.h"
#include "core/store/plan/plan_file.h"

#include <QCoreApplication>
#include <QFile>
#include <QTemporaryDir>

#include <iostream>

namespace rackwright::fuzz {

void require(bool holds, std::string_view what) {
    if (!holds) {
        std::cerr << "This does not hold: " << what << "\n";
        std::abort();
    }
}

QString scratchPath(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

QString fileOf(const QString& name, std::string_view contents) {
    QFile file(scratchPath(name));
    const auto size = static_cast<qint64>(contents.size());
    require(file.open(QIODevice::WriteOnly) && file.write(contents.data(), size) == size, "scratch files are written");
    return file.fileName();
}

bool oneIn(std::size_t many, std::string_view input) {
    return std::hash<std::string_view>()(input) % many == 0;
}

void usePlan(const Plan& plan) {
    require(!checkToJson(evaluate(plan)).empty(), "a plan can be checked");
    const QString path = scratchPath("saved.rackplan");
    const Result<Plan> reopened = savePlan(plan, path).and_then([&] { return loadPlan(path); });
    require(reopened.has_value(), reopened ? "" : "a saved plan opens: " + reopened.error().message);
}

} // namespace rackwright::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    static const QCoreApplication application(*argc, *argv);
    rackwright::logToTerminal(false);
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    rackwright::fuzz::tryInput({reinterpret_cast<const char*>(data), size});
    return 0;
}
