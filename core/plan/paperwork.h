#pragma once

#include "core/base/measures.h"
#include "core/base/names.h"

#include <map>
#include <string>

// What people add to a plan for its documents: checklist answers, the company's look, and the proposal's wording.
namespace rackwright {

enum class AnswerStatus { Open, Done, Blocked, NotApplicable };

template <>
inline constexpr auto namesOf<AnswerStatus> = std::to_array<Named<AnswerStatus>>({
    {AnswerStatus::Open, "open", "Not assessed"},
    {AnswerStatus::Done, "done", "Confirmed"},
    {AnswerStatus::Blocked, "blocked", "Blocker"},
    {AnswerStatus::NotApplicable, "not-applicable", "Does not apply"},
});

struct Answer {
    AnswerStatus status = AnswerStatus::Open;
    std::string evidence;
    std::string owner;
    /// "2027-03-01", or empty.
    std::string due;
    /// The user's own wording of the item. An item that they added has no other.
    std::string item;

    bool operator==(const Answer&) const = default;
};

/// The look of the company that issues the documents.
struct Brand {
    /// The bytes of a PNG or JPEG file.
    std::string logo;
    /// "#1f6feb", or empty.
    std::string colour;
    std::string contact;

    bool operator==(const Brand&) const = default;
};

struct Paperwork {
    /// By the item's id.
    std::map<std::string, Answer, std::less<>> answers;
    Brand brand;

    /// The last day of the proposal's offer: "2027-03-01", or empty.
    std::string expires;
    /// By the key of a proposal's section: the user's text in place of the generated one, and whether it is printed.
    std::map<std::string, std::string, std::less<>> texts;
    std::map<std::string, bool, std::less<>> sections;

    bool operator==(const Paperwork&) const = default;
};

} // namespace rackwright
