#include "tests/app/cli_fixture.h"

#include <QFileInfo>

namespace rackwright::test {
namespace {

/// Small files that are easy to misread, each with what it really says and the questions that it raises.
class MisreadFiles : public Cli {
protected:
    QStringList argumentsOf(const json& words) const {
        QStringList arguments;
        for (const std::string& word : words.get<std::vector<std::string>>()) {
            const QString file = sourcePath("tests/data/misread/" + QString::fromStdString(word));
            arguments += word == "{plan}" ? plan : QFileInfo(file).isFile() ? file : QString::fromStdString(word);
        }
        return arguments;
    }

    static void expectValues(const json& found, const json& wanted) {
        for (const auto& [key, value] : wanted.items()) {
            const json& got = found.at(json::json_pointer(key.starts_with('/') ? key : "/" + key));
            if (value.is_number() && got.is_number()) {
                EXPECT_NEAR(got.get<double>(), value.get<double>(), value.get<double>() * 0.01) << key;
            } else {
                EXPECT_EQ(got, value) << key;
            }
        }
    }

    static std::vector<json> each(const json& list, const char* key) {
        std::vector<json> values;
        std::ranges::transform(list, std::back_inserter(values), [&](const json& item) { return item.at(key); });
        return values;
    }

    void expectPlan(const json& wanted) const {
        const json check = answerTo({"check", plan});
        expectValues(check, wanted.value("check", json::object()));
        json devices;
        for (const json& device : check.at("unracked")) {
            (devices[device.at("name")] = device)["rack"] = nullptr;
        }
        for (const json& rack : check.at("racks")) {
            for (const json& device : rack.at("devices")) {
                (devices[device.at("name")] = device)["rack"] = rack.at("name");
            }
        }
        const json spots = wanted.value("spot", json::object());
        for (const auto& [name, values] : spots.items()) {
            expectValues(devices.at(name), values);
        }
        const std::vector<json> rules = each(check.at("findings"), "rule");
        EXPECT_THAT(rules, testing::Not(testing::Contains("space.conflict")));
        EXPECT_EQ(std::ranges::count(rules, json("import.question")), std::ssize(wanted.value("asks", json::array())));
        if (wanted.contains("finds")) {
            EXPECT_THAT(rules, testing::Contains(wanted.at("finds")));
        }
    }

    void expectCase(const json& wanted) const {
        const QStringList arguments = argumentsOf(wanted.at("run"));
        if (wanted.contains("refusal")) {
            EXPECT_THAT(run(arguments).err, HasSubstr(wanted.at("refusal").get<std::string>()));
            return;
        }
        const json out = answerTo(arguments);
        expectValues(out, wanted.value("out", json::object()));
        EXPECT_EQ(json(each(out.at("questions"), "key")), wanted.value("asks", json::array()));
        if (wanted.contains("peaks")) {
            EXPECT_THAT(each(out.at("series"), "peak"),
                        testing::UnorderedElementsAreArray(wanted.at("peaks").get<std::vector<json>>()));
        }
        if (wanted.contains("line")) {
            const auto isServer = [](const json& line) { return line.at("category") == "servers"; };
            expectValues(*std::ranges::find_if(out.at("lines"), isServer), wanted.at("line"));
        }
        if (arguments.contains("-o")) {
            expectPlan(wanted);
        }
    }
};

TEST_F(MisreadFiles, AreReadRightlyOrAskedAbout) {
    const json cases = json::parse(contentsOf(sourcePath("tests/data/misread/cases.json")));
    ASSERT_EQ(cases.size(), 60U);
    for (const json& wanted : cases) {
        SCOPED_TRACE(wanted.at("run").dump());
        if (wanted.contains("setup")) {
            ASSERT_EQ(run(argumentsOf(wanted.at("setup"))).status, 0);
        }
        expectCase(wanted);
    }
}

} // namespace
} // namespace rackwright::test
