#include "core/export/output/question_output.h"

#include "core/export/output/json_values.h"

namespace rackwright {

std::string warningOf(const Question& question) {
    std::string flags;
    for (const auto& [key, label] : question.choices) {
        flags +=
            key == question.answer ? "" : "; otherwise use --assume " + question.key + "=" + key + " (" + label + ")";
    }
    return question.source + ": " + question.text + " Taken as '" + question.answer + "' (" + question.taken() +
           "), which --assume " + question.key + "=" + question.answer + " confirms" + flags;
}

nlohmann::ordered_json json::openQuestions(const Questions& questions) {
    Json open = Json::array();
    for (const Question& question : questions) {
        Json choices = Json::object();
        for (const auto& [key, label] : question.choices) {
            choices[key] = label;
        }
        if (!question.answered) {
            open.push_back({{"key", question.key},
                            {"source", question.source},
                            {"question", question.text},
                            {"assumed", question.answer},
                            {"choices", std::move(choices)}});
        }
    }
    return open;
}

} // namespace rackwright
