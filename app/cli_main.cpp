#include "app/command_line.h"
#include "core/files/logging.h"
#include "core/files/platform.h"
#include "ui/render/fonts.h"

#include <QGuiApplication>

#include <algorithm>
#include <array>
#include <iostream>

namespace {

using namespace rackwright;

Result<verbs::ExitStatus> run(const Invocation& call, char** argv) {
    logToTerminal(call.verbose);
    chooseWindowlessPlatform();
    // Only documents and drawings need fonts.
    int noArguments = 1;
    const std::unique_ptr<QCoreApplication> application =
        std::ranges::count(std::array{verbs::report, verbs::exportFiles, verbs::diff, verbs::issueRevision},
                           call.verb) > 0
            ? std::make_unique<QGuiApplication>(noArguments, argv)
            : std::make_unique<QCoreApplication>(noArguments, argv);
    const Result<verbs::ExitStatus> status = call.verb(call.arguments);
    // A script must not take a result that a full disk cut short for a whole one.
    return !status || std::cout.flush() ? status : fail("the result could not be written to standard output");
}

int refuse(std::string_view message) {
    std::cerr << "rackwright-cli: " << message << "\n";
    return verbs::BadInput;
}

} // namespace

int main(int argc, char** argv) {
    useUtf8Streams();
    try {
        const auto parsed = parseCommandLine(argc, argv);
        if (const auto* status = std::get_if<verbs::ExitStatus>(&parsed)) {
            return *status;
        }
        const Result<verbs::ExitStatus> status = run(std::get<Invocation>(parsed), argv);
        return status ? *status : refuse(status.error().message);
    } catch (const std::exception& problem) {
        return refuse(problem.what());
    }
}
