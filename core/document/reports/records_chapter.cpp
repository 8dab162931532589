#include "core/document/reports/records_chapter.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/document/blocks/wording.h"
#include "core/document/drawings/reading_chart.h"
#include "core/records/model_review.h"

#include <algorithm>
#include <span>

namespace rackwright {
namespace {

constexpr std::size_t mostRows = 60;

void addTable(std::vector<Block>& blocks, Table table, const char* noun) {
    const std::size_t beyond = table.rows.size() - std::min(table.rows.size(), mostRows);
    table.rows.resize(table.rows.size() - beyond);
    table.compact = true;
    blocks.emplace_back(std::move(table));
    if (beyond > 0) {
        blocks.emplace_back(
            Paragraph{"Not listed: " + formatNumber(static_cast<double>(beyond)) + " more " + noun, true});
    }
}

void addOpenModels(std::vector<Block>& blocks, const Plan& plan) {
    Table table{{{"Model", 3}, {"Devices", 1, Align::Right}, {"Draw of each", 1.8, Align::Right}, {"Still open", 4}}};
    for (const ModelReview& model : reviewModels(plan)) {
        if (model.needsAttention()) {
            table.rows.push_back(
                {{model.type->info.name()}, {cell::number(model.devices)}, {model.drawText()}, {model.needs()}});
        }
    }
    if (!table.rows.empty()) {
        blocks.emplace_back(Heading{"What the inventory leaves open"});
        addTable(blocks, std::move(table), "models.");
    }
}

void addReadings(std::vector<Block>& blocks, const Plan& plan) {
    constexpr std::size_t mostCharts = 3;
    const std::vector<ReadingReview> reviews = reviewReadings(plan);
    blocks.emplace_back(Heading{"Readings"});
    blocks.emplace_back(Paragraph{formatSentence(headlineOf(reviews)) + " " + standingInText(plan)});
    Table table{{{"Of", 2.4},
                 {"Measure", 1.8},
                 {"Peak", 1.1, Align::Right},
                 {"Nameplate", 1.2, Align::Right},
                 {"Limit", 1.1, Align::Right},
                 {"Result", 2.1},
                 {"Budgets use", 1.5}}};
    for (const ReadingReview& review : reviews) {
        table.rows.push_back({{review.title()},
                              {std::string(labelOf(review.series.measure))},
                              {review.cellOf(review.series.peak)},
                              {review.cellOf(review.nameplate)},
                              {review.cellOf(review.limit)},
                              {.text = review.resultText(), .tone = toneOf(review.result)},
                              {review.budgetBasis()}});
    }
    addTable(blocks, std::move(table), "series, none of them worse.");
    for (const ReadingReview& review : std::span(reviews).first(std::min(reviews.size(), mostCharts))) {
        blocks.emplace_back(Heading{review.title() + ": " + lowered(labelOf(review.series.measure))});
        blocks.emplace_back(Figure{ReadingChart(review, figureWidth, 48).draw()});
        blocks.emplace_back(Paragraph{inShownUnits(plan.baseline.standards.shownIn, review.advice()), true});
    }
}

} // namespace

Tone toneOf(ReadingResult result) {
    switch (result) {
    case ReadingResult::OverLimit: return Tone::Bad;
    case ReadingResult::OverNameplate:
    case ReadingResult::Doubted:
    case ReadingResult::UnderUsed: return Tone::Warn;
    case ReadingResult::Within: return Tone::Good;
    default: return Tone::Neutral;
    }
}

std::vector<Block> recordsChapter(const Plan& plan) {
    std::vector<Block> blocks;
    if (const std::string sources = inventorySourcesText(plan); !sources.empty()) {
        blocks.emplace_back(Paragraph{sources + " Nothing in it has been checked on site by this assessment."});
        addOpenModels(blocks, plan);
    }
    if (!plan.readings->empty()) {
        addReadings(blocks, plan);
    }
    if (blocks.size() > 1) {
        blocks.insert(blocks.begin(), Heading{"Records of the existing equipment", Heading::Level::Chapter});
    }
    return blocks;
}

} // namespace rackwright
