#include "core/document/blocks/work_words.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/document/blocks/wording.h"
#include "core/findings/rules.h"

#include <set>

namespace rackwright {
namespace {

using Phrases = std::vector<std::string>;

std::string soMany(int count, const std::string& noun, const std::string& plural = {}) {
    return loweredFirst(countInWords(count)) + " " + (count == 1 ? noun : (plural.empty() ? noun + "s" : plural));
}

void addPlantWords(Phrases& added, const Site& before, const Site& after) {
    std::map<std::pair<PlantKind, int>, Phrases> enlarged;
    std::map<PlantKind, int> fresh;
    for (const Plant& unit : after.plant) {
        const Plant* was = findPlant(before, unit.id);
        if (was == nullptr) {
            ++fresh[unit.kind];
        } else if (unit.moduleCount() > was->moduleCount()) {
            enlarged[{unit.kind, unit.moduleCount() - was->moduleCount()}].push_back(unit.name);
        }
    }
    for (const auto& [kind, count] : fresh) {
        added.push_back(kind == PlantKind::Panel ? soMany(count, "panel or busway", "panels or busways")
                                                 : soMany(count, nounOf(kind)));
    }
    for (const auto& [how, names] : enlarged) {
        const auto [kind, modules] = how;
        const bool each = names.size() > 1 && std::ssize(names) == std::ranges::count(before.plant, kind, &Plant::kind);
        added.push_back(soMany(modules, kind == PlantKind::Generator ? "set" : "module") + " to " +
                        (each ? "each " + nounOf(kind) : listed(names, 3)));
    }
}

bool isDecisive(const cost::BillLine& line) {
    return line.need.cause != cost::Need::Cause::Warning;
}

int quantityOf(const cost::Bill& works, cost::Allowance allowance, bool shortfallsOnly = false) {
    int quantity = 0;
    for (const cost::BillLine& line : works.lines) {
        const bool counts = isDecisive(line) && line.need.id == cost::needOf(allowance, 1).id &&
                            (!shortfallsOnly || line.need.shortfall);
        quantity += counts ? line.need.quantity : 0;
    }
    return quantity;
}

/// What no priced work clears: plant that must be larger, and any other error.
void addUnresolved(Phrases& deeds, const Findings& errors) {
    Phrases overloaded;
    std::set<const Rule*> others;
    for (const Finding& error : errors) {
        error.rule == &rules::powerPlant ? overloaded.push_back(error.subject.name) : void(others.insert(error.rule));
    }
    if (!overloaded.empty()) {
        deeds.push_back("upgrade " + listed(overloaded, 2) + " (to be quoted)");
    }
    if (!others.empty() && !deeds.empty()) {
        deeds.push_back("resolve " + soMany(static_cast<int>(others.size()), "other problem"));
    }
}

Phrases deedsOf(const cost::Bill& works, const Site& before, const Works& changes) {
    const Site& after = changes.cleared;
    using enum cost::Allowance;
    Phrases added;
    addPlantWords(added, before, after);
    for (const auto& [allowance, what] :
         {std::pair(PowerCapacity, "IT power"), {AirCapacity, "air cooling"}, {LiquidCapacity, "liquid cooling"}}) {
        const Units units = allowance == PowerCapacity ? Units() : after.standards.shownIn.forCooling();
        if (const int kilowatts = quantityOf(works, allowance, true); kilowatts > 0) {
            added.push_back(units.measure(kilowatts, "kW", 1) + " of " + what);
        }
    }
    if (const int circuits = quantityOf(works, cost::Allowance::Circuit); circuits > 0) {
        added.push_back(soMany(circuits, "rack circuit"));
    }
    Phrases deeds = added.empty() ? Phrases() : Phrases{"add " + listed(added)};
    if (const int moves = quantityOf(works, MoveDevice); moves > 0) {
        deeds.push_back("move " + soMany(moves, "device"));
    }
    if (changes.rearranges) {
        deeds.emplace_back("rearrange the new equipment");
    }
    addUnresolved(deeds, changes.unresolved);
    return deeds;
}

} // namespace

std::string decisionOn(const cost::Bill& works, const Site& before, const Works& changes) {
    const Phrases deeds = deedsOf(works, before, changes);
    if (deeds.empty()) {
        return {};
    }
    Money sum;
    Maybe longest;
    bool partial = false;
    for (const cost::BillLine& line : works.lines) {
        if (isDecisive(line)) {
            sum += line.amount.value_or(Money{});
            longest = std::max(longest, line.need.leadWeeks);
            partial = partial || !line.amount;
        }
    }
    Phrases figures;
    if (sum > Money{}) {
        figures.push_back((partial ? "at least " : "") + works.currency.exact(sum));
    }
    if (longest > 0.0) {
        figures.push_back(weeksText(longest));
    }
    return capitalised((deeds.size() > 1
                            ? joined(std::span(deeds).first(deeds.size() - 1), ", ") + ", and " + deeds.back()
                            : deeds.front())) +
           (figures.empty() ? "" : ": " + joined(figures, ", "));
}

} // namespace rackwright
