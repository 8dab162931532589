#include "core/design/matrix/matrix_limits.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/workload/workload_inputs.h"

#include <fmt/format.h>

#include <algorithm>

namespace rackwright {
namespace {

struct Breach {
    std::string verdict;
    std::string reason;
};

/// An empty list allows everything.
bool allows(const std::vector<std::string>& words, const std::string& text) {
    const std::string haystack = lowered(text);
    return words.empty() || std::ranges::any_of(words, [&](const std::string& word) {
               return haystack.find(lowered(word)) != std::string::npos;
           });
}

std::optional<Breach> breachOfMake(const Equipment& system, const Accelerator& chip, const Matrix& matrix) {
    for (const std::vector<std::string>& vendors : {matrix.terms.vendors, wordsOf(matrix.workload, Input::Vendors)}) {
        if (!allows(vendors, system.info.vendor + "," + chip.info.vendor)) {
            return Breach{
                "Other vendor",
                fmt::format("Neither the server ({}) nor its accelerator ({}) is from a vendor that you allow: {}",
                            system.info.vendor, chip.info.vendor, listed(vendors))};
        }
    }
    if (const std::vector<std::string> stacks = wordsOf(matrix.workload, Input::Stacks);
        !allows(stacks, chip.softwareStack)) {
        return Breach{"Other stack",
                      fmt::format("Its software is {}, and you allow only {}",
                                  chip.softwareStack.empty() ? "unknown" : chip.softwareStack, listed(stacks))};
    }
    return std::nullopt;
}

std::optional<Breach> breachOfLeadTime(const Candidate& candidate, const Matrix& matrix) {
    for (const std::optional<double> weeks :
         {matrix.terms.leadTimeWeeks, numberOf(matrix.workload, Input::LeadTimeWeeks)}) {
        if (weeks && !candidate.leadTimeWeeks) {
            return Breach{"No lead time", "Its lead time is unknown, so it may arrive too late"};
        }
        if (weeks && *candidate.leadTimeWeeks > *weeks) {
            return Breach{"Too late", fmt::format("Its lead time is about {} weeks, and you allow {}",
                                                  formatUpTo(*candidate.leadTimeWeeks, 1), formatUpTo(*weeks, 1))};
        }
    }
    return std::nullopt;
}

std::optional<Breach> breachOfBudget(const Candidate& candidate, const Matrix& matrix) {
    const CostTerms& terms = matrix.terms;
    const std::optional<double> dollars = numberOf(matrix.workload, Input::Budget);
    if (!candidate.price) {
        return dollars || terms.budget
                   ? std::optional(Breach{"No price", "Its price is unknown, so it cannot be held to the budget"})
                   : std::nullopt;
    }
    const auto over = [&](const std::string& what, Money amount, Money budget) {
        return Breach{"Over budget",
                      fmt::format("{} is {}, over the budget of {}", what,
                                  candidate.pricing == Pricing::Estimated ? "about " + terms.currency.scaled(amount)
                                                                          : terms.currency.exact(amount),
                                  terms.currency.exact(budget))};
    };
    const std::string servers = formatCount(candidate.servers, "server");
    if (dollars && *candidate.price > money(*dollars * terms.rate)) {
        return over("The bill for " + servers + " and all that goes with them", *candidate.price,
                    money(*dollars * terms.rate));
    }
    if (const Money whole = *candidate.price + candidate.restOfBill; terms.budget && whole > *terms.budget) {
        return over("With " + servers + " of these, the whole bill", whole, *terms.budget);
    }
    return std::nullopt;
}

} // namespace

void ruleOut(Candidate& candidate, Standing standing, std::string verdict, std::string reason) {
    candidate.standing = standing;
    candidate.verdict = std::move(verdict);
    candidate.reason = std::move(reason);
}

void applyLimits(Candidate& candidate, const Equipment& system, const Accelerator& chip, const Matrix& matrix) {
    std::optional<Breach> breach = breachOfMake(system, chip, matrix);
    breach = breach ? breach : breachOfLeadTime(candidate, matrix);
    if (!breach) {
        breach = breachOfBudget(candidate, matrix);
        candidate.butForBudget = breach && candidate.price ? std::optional(candidate.standing) : std::nullopt;
    }
    if (breach) {
        ruleOut(candidate, Standing::OverLimit, breach->verdict, breach->reason);
    }
}

} // namespace rackwright
