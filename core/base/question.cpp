#include "core/base/question.h"

#include "core/base/parse.h"
#include "core/base/text.h"

#include <algorithm>

namespace rackwright {
namespace {

std::vector<std::string_view> choiceKeysOf(const Question& question) {
    std::vector<std::string_view> keys;
    keys.reserve(question.choices.size());
    for (const auto& choice : question.choices) {
        keys.emplace_back(choice.first);
    }
    return keys;
}

} // namespace

std::string Question::taken() const {
    const auto found = std::ranges::find(choices, answer, &std::pair<std::string, std::string>::first);
    return found == choices.end() ? answer : found->second;
}

std::string Asker::ask(Question question) {
    if (const auto given = answers_.find(question.key);
        given != answers_.end() && std::ranges::count(choiceKeysOf(question), given->second) > 0) {
        question.answer = given->second;
        question.answered = true;
    }
    const auto same = [&](const Question& other) {
        return other.key == question.key && other.source == question.source && other.answer == question.answer;
    };
    if (std::ranges::none_of(questions_, same)) {
        questions_.push_back(question);
    }
    return question.answer;
}

Result<void> checkAnswers(const Answers& answers, const Questions& asked) {
    std::vector<std::string_view> open;
    for (const Question& question : asked) {
        const auto given = answers.find(question.key);
        const auto settled = [&](const Question& other) { return other.key == question.key && other.answered; };
        if (given == answers.end()) {
            open.emplace_back(question.key);
        } else if (std::ranges::none_of(asked, settled)) {
            return fail(unknownChoice(given->second, choiceKeysOf(question)).at(question.key));
        }
    }
    // A script may answer a question that this week's file does not raise.
    for (const auto& [key, answer] : answers) {
        if (!std::ranges::any_of(key, isDigit) && std::ranges::count(asked, key, &Question::key) == 0 &&
            nearest(key, open)) {
            return fail(unknownChoice(key, open));
        }
    }
    return {};
}

void renewDoubts(std::vector<OpenQuestion>& doubts, const std::vector<std::string>& sources,
                 const Questions& questions) {
    std::erase_if(doubts, [&](const OpenQuestion& doubt) { return std::ranges::count(sources, doubt.source) > 0; });
    for (const Question& question : questions) {
        if (!question.answered) {
            doubts.push_back({question.source, question.key, question.text, question.taken()});
        }
    }
}

} // namespace rackwright
