#pragma once

#include "core/plan/plan.h"

namespace rackwright {

inline constexpr std::size_t mostLogoBytes = 2 << 20;

/// Each gives the checked form of what was typed. Empty text stays empty.
Result<std::string> parseColour(std::string_view text);
Result<std::string> parseDay(std::string_view text);
Result<void> checkLogo(std::string_view bytes);

/// Refuses a bad colour, day or logo.
Result<Plan> setPaperwork(const Plan& plan, Paperwork paperwork);

/// An answer that says nothing is forgotten, and with it an item that the user added.
Result<Plan> setAnswer(const Plan& plan, const std::string& id, Answer answer);

/// An id for an item of the user's own.
std::string newItemId(const Paperwork& paperwork);

} // namespace rackwright
