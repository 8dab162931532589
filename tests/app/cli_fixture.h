#pragma once

#include "tests/support/programs.h"
#include "tests/support/test_files.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace rackwright::test {

using nlohmann::json;
using testing::HasSubstr;

/// Runs the real program.
class Cli : public testing::Test {
protected:
    static Finished run(const QStringList& arguments, const std::string& input = {}) {
        return runCli(arguments, input);
    }

    static json answerTo(const QStringList& arguments) {
        return json::parse(run(arguments + QStringList{"--json"}).out);
    }

    void design(const QString& brief) const { ASSERT_EQ(run({"design", brief, "-o", plan}).status, 0); }

    Scratch scratch;
    QString plan = scratch.path("plan.rackplan");
    QString example = sourcePath("resources/examples/support-assistant.yaml");
};

} // namespace rackwright::test
