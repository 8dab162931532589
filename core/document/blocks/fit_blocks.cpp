#include "core/document/blocks/fit_blocks.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/document/blocks/wording.h"

#include <algorithm>

namespace rackwright {
namespace {

Table upgradesOf(const Fit& fit) {
    Table table{
        {{"Step", 12}, {"Upgrade", 100}, {"Unlocks", 18, Align::Right}, {"Then fit", 18, Align::Right}, {"", 30}}};
    int before = fit.count;
    for (const Upgrade& upgrade : fit.upgrades) {
        table.rows.push_back(
            {{std::to_string(table.rows.size() + 1)},
             {formatSentence(upgrade.work),
              upgrade.count > before ? "" : "On its own this adds none, because another limit is reached too."},
             {"+" + formatNumber(upgrade.count - before)},
             {cell::number(upgrade.count), {}, true},
             {.bar = TableCell::Bar{static_cast<double>(upgrade.count) / std::max(1, fit.upgrades.back().count)}}});
        before = upgrade.count;
    }
    return table;
}

/// Racks that take as many as each other share a row.
Table placesOf(const Fit& fit) {
    std::map<std::pair<std::size_t, std::optional<int>>, std::vector<std::string>, std::greater<>> alike;
    for (const FitPlace& place : fit.places) {
        alike[{place.positions.size(), place.fullSpeed}].push_back(place.name);
    }
    Table table{{{"Racks", 118}, {"In each", 24, Align::Right}, {"At full speed", 36, Align::Right}}};
    for (const auto& [key, names] : alike) {
        table.rows.push_back({{listed(names, 40)},
                              {cell::number(static_cast<double>(key.first))},
                              {key.second ? cell::number(*key.second) : "Not assessed"}});
    }
    return table;
}

} // namespace

std::vector<Block> fitBlocks(const Fit& fit, const Equipment& type) {
    constexpr std::size_t mostGaps = 12;
    const std::string count = fit.count == 0 ? "No" : formatNumber(fit.count);
    const Tone tone = fit.count == 0 ? Tone::Bad : (type.draw.sustained ? Tone::Good : Tone::Neutral);
    std::vector<Block> blocks{Banner{tone,
                                     count + " more " + type.info.model + (fit.count > 1 ? " fit" : " fits") +
                                         ", and " + lowered(labelOf(fit.limit)) + " binds",
                                     formatSentence(fit.reason) + fullSpeedSentence(fit.count, fit.fullSpeed)}};
    if (!fit.places.empty()) {
        append(blocks, {Heading{"Where they go"}, placesOf(fit)});
    }
    if (!fit.upgrades.empty()) {
        append(blocks, {Heading{"What each upgrade would unlock"}, upgradesOf(fit)});
    }
    if (!fit.notAssessed.empty()) {
        blocks.emplace_back(Heading{"Not assessed, and so the count may be lower"});
    }
    for (std::size_t gap = 0; gap < std::min(fit.notAssessed.size(), mostGaps); ++gap) {
        blocks.emplace_back(Paragraph{formatSentence(fit.notAssessed[gap]), true});
    }
    if (fit.notAssessed.size() > mostGaps) {
        blocks.emplace_back(Paragraph{"And " + formatNumber(static_cast<double>(fit.notAssessed.size() - mostGaps)) +
                                          " more, which the findings list.",
                                      true});
    }
    return blocks;
}

} // namespace rackwright
