#include "core/findings/budget.h"

#include "core/base/format.h"

#include <algorithm>

namespace rackwright {
namespace {

/// The usual precision, or more where a small excess would otherwise read as "21.1 of 21.1".
int decimalsFor(const Budget& budget) {
    int decimals = budget.unit.starts_with("kg") || budget.unit == "m³/h" || budget.unit == "L/min" ? 0 : 1;
    while (budget.state() == BudgetState::Over && decimals < 4 &&
           (formatNumber(budget.required, decimals) == formatNumber(*budget.available, decimals) ||
            formatUpTo(budget.required - *budget.available, decimals) == "0")) {
        ++decimals;
    }
    return decimals;
}

std::string figure(const Budget& budget, double value) {
    return formatUpTo(budget.shownIn.unit(budget.unit).of(value), decimalsFor(budget));
}

std::string difference(const Budget& budget, double value) {
    return formatUpTo(budget.shownIn.unit(budget.unit).factor * value, decimalsFor(budget));
}

std::string unitOf(const Budget& budget) {
    return budget.unit == "%" || budget.unit == "°" ? budget.unit
                                                    : " " + std::string(budget.shownIn.unit(budget.unit).name);
}

std::string atLeast(const Budget& budget) {
    return (budget.partial ? "≥ " : "") + figure(budget, budget.required);
}

} // namespace

BudgetState Budget::state() const {
    if (available && exceeds(required, *available)) {
        return BudgetState::Over;
    }
    if (!available || partial) {
        return BudgetState::NotAssessed;
    }
    return share() > 0.9 ? BudgetState::Tight : BudgetState::Within;
}

double Budget::share() const {
    constexpr double smallest = 1e-6;
    return available ? required / std::max(*available, smallest) : 0;
}

std::string Budget::requiredText() const {
    return atLeast(*this) + unitOf(*this);
}

std::string Budget::availableText() const {
    return available ? figure(*this, *available) + unitOf(*this) : "Not stated";
}

std::string Budget::ratioText() const {
    if (unit == "%" && available == 100.0) {
        return requiredText();
    }
    return atLeast(*this) + " / " + (available ? figure(*this, *available) : "?") + unitOf(*this);
}

std::string Budget::marginText() const {
    switch (state()) {
    case BudgetState::NotAssessed: return "Not assessed";
    case BudgetState::Over: return difference(*this, required - *available) + unitOf(*this) + " short";
    default: return difference(*this, *available - required) + unitOf(*this) + " left";
    }
}

CellValue Budget::requiredCell() const {
    return partial ? requiredText()
                   : CellValue(requiredText(), shownIn.unit(unit).of(required), shownIn.unit(unit).name);
}

CellValue Budget::availableCell() const {
    return available ? CellValue(availableText(), shownIn.unit(unit).of(*available), shownIn.unit(unit).name)
                     : availableText();
}

} // namespace rackwright
