#include "core/document/blocks/missing_blocks.h"

#include "core/base/format.h"
#include "core/base/text.h"

namespace rackwright {

Tone toneOf(Stake stake) {
    return stake == Stake::High ? Tone::Warn : Tone::Neutral;
}

Headline headlineOf(const std::vector<MissingFigure>& figures) {
    if (figures.empty()) {
        return {"No figure is missing", "Every check that needs a limit or a rating has one."};
    }
    const auto high = static_cast<double>(std::ranges::count(figures, Stake::High, &MissingFigure::stake));
    return {formatCount(static_cast<double>(figures.size()), "figure is", "figures are") + " missing",
            high > 0 ? "Start with the " + formatCount(high, "figure") +
                           " of high priority: power, cooling or cost cannot be confirmed until then."
                     : "Power and cooling capacity are assessed. These figures complete the remaining checks."};
}

std::vector<Block> missingBlocks(const std::vector<MissingFigure>& figures) {
    struct Line {
        const MissingFigure* first;
        std::vector<std::string> places;
        std::vector<std::string> labels;
    };
    std::vector<Line> lines;
    std::map<std::pair<const Rule*, std::string_view>, std::size_t> indexes;
    const auto addOnce = [](std::vector<std::string>& words, const std::string& word) {
        if (std::ranges::count(words, word) == 0) {
            words.push_back(word);
        }
    };
    for (const MissingFigure& figure : figures) {
        const auto [index, isNew] = indexes.try_emplace({figure.rule, figure.consequence}, lines.size());
        Line& line = isNew ? lines.emplace_back(Line{&figure}) : lines[index->second];
        addOnce(line.places, figure.where);
        addOnce(line.labels, figure.field.label);
    }
    if (lines.empty()) {
        return {};
    }
    Table table{
        {{"Priority", 22}, {"For", 40}, {"Figure to obtain, and what waits for it", 94}, {"Owner", 22}}, {}, true};
    for (const auto& [first, places, labels] : lines) {
        table.rows.push_back({{std::string(labelOf(first->stake)), {}, first->stake == Stake::High},
                              {listed(places, 6)},
                              {joined(labels, "; "), first->consequence},
                              {first->rule != nullptr ? std::string(labelOf(first->rule->trade)) : "Purchasing"}});
    }
    return {Paragraph{"A check that lacks its figure is not assessed, and does not count as a pass.", true},
            std::move(table)};
}

} // namespace rackwright
