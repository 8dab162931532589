#include "core/plan/edits/paperwork_edits.h"

#include "core/base/calendar.h"
#include "core/base/text.h"

namespace rackwright {

Result<std::string> parseColour(std::string_view text) {
    std::string digits = lowered(trimmed(text));
    if (digits.empty()) {
        return digits;
    }
    digits.erase(0, digits.starts_with('#') ? 1 : 0);
    if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
        return fail(inQuotes(text) + " is not a colour of six hexadecimal digits, such as #1f6feb");
    }
    return "#" + digits;
}

Result<std::string> parseDay(std::string_view text) {
    return trimmed(text).empty() ? std::string() : parseDate(text).map(isoDate);
}

Result<void> checkLogo(std::string_view bytes) {
    if (bytes.size() > mostLogoBytes) {
        return fail("a logo may be at most 2 MiB");
    }
    if (!bytes.empty() && !bytes.starts_with("\x89PNG") && !bytes.starts_with("\xFF\xD8")) {
        return fail("a logo must be a PNG or JPEG picture");
    }
    return {};
}

Result<Plan> setPaperwork(const Plan& plan, Paperwork paperwork) {
    return checkLogo(paperwork.brand.logo)
        .and_then([&] { return parseColour(paperwork.brand.colour); })
        .and_then([&](const std::string& colour) {
            paperwork.brand.colour = colour;
            return parseDay(paperwork.expires);
        })
        .map([&](const std::string& day) {
            paperwork.expires = day;
            std::erase_if(paperwork.texts, [](const auto& text) { return trimmed(text.second).empty(); });
            Plan changed = plan;
            changed.paperwork = Shared(std::move(paperwork));
            return changed;
        });
}

Result<Plan> setAnswer(const Plan& plan, const std::string& id, Answer answer) {
    return parseDay(answer.due).and_then([&](const std::string& due) {
        answer.due = due;
        for (std::string* text : {&answer.evidence, &answer.owner, &answer.item}) {
            *text = std::string(trimmed(*text));
        }
        Paperwork paperwork = *plan.paperwork;
        paperwork.answers[id] = answer;
        if (answer == Answer{}) {
            paperwork.answers.erase(id);
        }
        return setPaperwork(plan, std::move(paperwork));
    });
}

std::string newItemId(const Paperwork& paperwork) {
    // Padded, so that the ids sort by number.
    for (int number = 10'001;; ++number) {
        if (std::string id = "own-" + std::to_string(number).substr(1); !paperwork.answers.contains(id)) {
            return id;
        }
    }
}

} // namespace rackwright
