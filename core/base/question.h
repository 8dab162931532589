#pragma once

#include "core/base/result.h"

#include <map>
#include <string>
#include <vector>

namespace rackwright {

/// Something that a file leaves open.
struct Question {
    /// Stable, such as "power-unit".
    std::string key;
    /// The name of the file.
    std::string source;
    std::string text;
    /// Each key with its label.
    std::vector<std::pair<std::string, std::string>> choices;
    /// The user's, or else the safer one.
    std::string answer;
    bool answered = false;

    /// The label of its answer.
    std::string taken() const;
};

using Questions = std::vector<Question>;
/// By the keys of questions.
using Answers = std::map<std::string, std::string>;

/// Collects the questions that reading some files raises, and gives each its answer.
class Asker {
public:
    explicit Asker(Answers answers = {}) : answers_(std::move(answers)) {}

    /// The user's answer, or else the one that the question comes with. A question is recorded once for a file.
    std::string ask(Question question);
    bool isAnswered(const std::string& key) const { return answers_.contains(key); }
    const Questions& questions() const { return questions_; }

private:
    Answers answers_;
    Questions questions_;
};

/// Refuses an answer that is none of its question's choices, and a key that looks like a slip for one that was asked.
Result<void> checkAnswers(const Answers& answers, const Questions& asked);

/// A question that was still open when its file was taken into a plan.
struct OpenQuestion {
    std::string source;
    std::string key;
    std::string text;
    /// The reading that holds meanwhile.
    std::string taken;

    std::string id() const { return source + "/" + key; }
    /// What its finding says.
    std::string message() const { return text + " Until that is answered, this holds: " + taken; }
    bool operator==(const OpenQuestion&) const = default;
};

/// Replaces the doubts about these files with the questions that are still open.
void renewDoubts(std::vector<OpenQuestion>& doubts, const std::vector<std::string>& sources,
                 const Questions& questions);

} // namespace rackwright
