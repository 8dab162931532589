#pragma once

#include "core/base/measures.h"
#include "core/findings/finding.h"
#include "core/plan/site.h"

#include <optional>
#include <string>
#include <string_view>

// Phrases that several blocks share.
namespace rackwright {

/// With "≥" before it, if it leaves out something that is unknown.
std::string atLeast(bool partial, const std::string& figure);

/// "14.5 kW to 16 kW", or the one figure where both read the same.
std::string rangeText(const std::string& least, const std::string& most);

/// " None keeps full speed with a feed lost." Empty where `count` is zero.
std::string fullSpeedSentence(int count, std::optional<int> fullSpeed);

/// "A + B, 400 V · 32 A · 3-phase", or that they are not stated.
std::string feedsText(const std::optional<Feeds>& feeds);

/// "20 weeks", or "Unknown".
std::string weeksText(std::optional<double> weeks);

/// A catalog's source as a citation. "owner/name@revision:folder/file" is put in words, and any other text is kept.
std::string citationOf(std::string_view source);

/// A source in two parts: the maker's document that it rests on, if it names one, and whether someone else passed it
/// on.
struct Attribution {
    std::string document;
    bool passedOn = false;
};
Attribution attributionOf(std::string_view source);

/// Our own prose, with each metric figure in the units in use. It is not for text that a user typed.
std::string inShownUnits(Units units, const std::string& prose);

} // namespace rackwright
