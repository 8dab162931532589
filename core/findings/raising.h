#pragma once

#include "core/findings/budget.h"
#include "core/findings/rules.h"

// How the rules put a finding together.
namespace rackwright {

/// What a rule says, apart from its subject and its figures.
struct Wording {
    const Rule& rule;
    /// For a budget, "{0}" stands for what is required and "{1}" for what is available.
    std::string message;
    std::string action;
    std::string formula;
    /// Those of the rule's fixes that cannot help here.
    std::vector<Fix> unsuited;
    /// It takes the rule's milder severity.
    bool milder = false;
    /// As in Finding.
    std::string instance;
    std::optional<double> extent;
};

Finding raised(Subject subject, Wording wording);
/// A finding that carries a budget's figures.
Finding raised(const Budget& budget, Subject subject, Wording wording);

inline bool over(const Budget& budget) {
    return budget.state() == BudgetState::Over;
}

/// ", less 20% headroom", or nothing.
std::string lessHeadroom(std::optional<double> headroom);

void append(Findings& findings, Findings more);

} // namespace rackwright
