#include "core/cost/terms.h"

#include "core/base/calendar.h"
#include "core/base/format.h"

#include <algorithm>
#include <cmath>

namespace rackwright::cost {
namespace {

constexpr std::size_t scopes = namesOf<OfferKind>.size();

std::size_t indexOf(Term term, int scope) {
    return static_cast<std::size_t>(term) * scopes + static_cast<std::size_t>(scope);
}

Result<double> parseChoiceOf(const TermSpec& spec, std::string_view text) {
    if (spec.choices.back().first == "yes") {
        return parseFlag(text).map([](bool yes) { return yes ? 1.0 : 0.0; });
    }
    std::vector<std::string_view> keys;
    for (const auto& [key, label] : spec.choices) {
        if (key == normalisedKey(text, '-')) {
            return static_cast<double>(keys.size());
        }
        keys.push_back(key);
    }
    return fail(unknownChoice(text, keys));
}

Result<double> parseTerm(const TermSpec& spec, std::string_view text) {
    switch (spec.form) {
    case TermForm::Choice: return parseChoiceOf(spec, text);
    case TermForm::Day: return parseDate(text).map([](Date date) { return static_cast<double>(date.day); });
    default: return parseNumber(text, spec.rule);
    }
}

double rateOf(const CostBasis& costs) {
    if (costs.currency == "USD") {
        return 1;
    }
    const auto stated = costs.terms.find(specOf(Term::ExchangeRate)->key);
    return stated == costs.terms.end() ? unknown : stated->second;
}

} // namespace

Result<CostBasis> withTerm(CostBasis costs, std::string_view key, std::string_view text) {
    const auto spec = std::ranges::find(termSpecs(), key, &TermSpec::key);
    if (spec == termSpecs().end()) {
        std::vector<std::string_view> keys{"currency", "prices", "lines", "price_list"};
        for (const TermSpec& other : termSpecs()) {
            keys.emplace_back(other.key);
        }
        return fail("unknown key " + inQuotes(key) + suggestion(key, keys));
    }
    if (trimmed(text).empty()) {
        costs.terms.erase(spec->key);
        return costs;
    }
    return parseTerm(*spec, text).map([&](double value) {
        costs.terms[spec->key] = value;
        return std::move(costs);
    });
}

std::string statedText(const CostBasis& costs, const TermSpec& spec) {
    const auto stated = costs.terms.find(spec.key);
    if (stated == costs.terms.end()) {
        return {};
    }
    switch (spec.form) {
    case TermForm::Choice: return std::string(spec.choices.at(static_cast<std::size_t>(stated->second)).first);
    case TermForm::Day: return isoDate({static_cast<int>(stated->second)});
    default: return formatBeyondDoubt(stated->second, spec.rule);
    }
}

std::string formatShare(double fraction) {
    return formatUpTo(fraction * 100, 4) + "%";
}

Terms::Terms(const CostBasis& costs, const PlanFigures& figures)
    : slots_(indexOf(Term::Spares, 0) + scopes), currency_{costs.currency} {
    const double rate = rateOf(costs);
    for (const TermSpec& spec : termSpecs()) {
        Slot& slot = slots_[indexOf(spec.term, spec.scope)];
        if (const auto stated = costs.terms.find(spec.key); stated != costs.terms.end()) {
            slot = {stated->second, true};
        } else if (const auto figure = figures.find(spec.term); figure != figures.end()) {
            slot.value = figure->second;
        } else {
            slot.value = spec.assumed.value_or(unknown);
            slot.value *= spec.form == TermForm::Amount && slot.value != 0 ? rate : 1;
        }
    }
    slots_[indexOf(Term::ExchangeRate, 0)].value = rate;
    // Stating any term of an offer puts it in the quote, unless that is refused outright.
    for (const TermSpec& spec : termSpecs()) {
        if (spec.group == TermGroup::Offer && stated(spec.term, spec.scope) && !stated(Term::Offered, spec.scope)) {
            slots_[indexOf(Term::Offered, spec.scope)].value = 1;
        }
    }
}

const Terms::Slot& Terms::slot(Term term, int scope) const {
    return slots_.at(indexOf(term, scope));
}

Terms Terms::with(Term term, double value) const {
    Terms changed = *this;
    changed.slots_[indexOf(term, 0)].value = value;
    return changed;
}

std::string Terms::shown(const TermSpec& spec) const {
    const double value = of(spec.term, spec.scope);
    if (std::isnan(value)) {
        return std::string(spec.otherwise.empty() ? "Needs a rate" : spec.otherwise);
    }
    switch (spec.form) {
    case TermForm::Choice: return std::string(chosen(spec).second);
    case TermForm::Day: return formatDate({static_cast<int>(value)});
    case TermForm::Amount:
        return std::abs(value * 100 - std::round(value * 100)) < 1e-9 ? currency_.exact(moneyOf(value))
                                                                      : currency_.rate(value);
    default: break;
    }
    std::string unit(spec.rule.unit);
    if (unit == "fraction") {
        return formatShare(value);
    }
    if (value == 1 && unit.size() > 2 && unit.ends_with('s')) {
        unit.pop_back();
    }
    return formatUpTo(value, spec.term == Term::ExchangeRate ? 6 : 3) + (unit.empty() ? "" : " " + unit);
}

} // namespace rackwright::cost
