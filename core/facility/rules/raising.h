#pragma once

#include "core/findings/budget.h"
#include "core/plan/site.h"

// How the rules put a finding together.
namespace rackwright {

Subject subjectOf(const Room& room);
Subject subjectOf(const Rack& rack);
Subject subjectOf(const Device& device, const Rack& rack);
Subject subjectOf(const Plant& unit);

/// What a rule says, apart from its subject and its figures.
struct Wording {
    std::string_view rule;
    /// For a budget, "{0}" stands for what is required and "{1}" for what is available.
    std::string message;
    std::string action;
    std::string formula;
    std::string_view source;
    std::vector<Fix> fixes;
};

Finding raised(Severity severity, Resource resource, Subject subject, Wording wording);

/// A finding that carries a budget's figures.
Finding raised(Severity severity, const Budget& budget, Subject subject, Wording wording);

inline bool over(const Budget& budget) {
    return budget.state() == BudgetState::Over;
}

/// ", less 20% headroom", or nothing.
std::string lessHeadroom(std::optional<double> headroom);

void append(Findings& findings, Findings more);

} // namespace rackwright
