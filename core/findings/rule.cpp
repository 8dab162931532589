#include "core/findings/rules.h"

namespace rackwright {
namespace {

std::vector<const Rule*>& registry() {
    static std::vector<const Rule*> rules;
    return rules;
}

} // namespace

Rule::Rule(const RuleGroup& group, std::string_view name, Severity usual, RuleDetails details)
    : RuleGroup(group), RuleDetails(std::move(details)), id(name), severity(usual) {
    registry().push_back(this);
}

const std::vector<const Rule*>& allRules() {
    return registry();
}

} // namespace rackwright
