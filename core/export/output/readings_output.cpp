#include "core/export/output/readings_output.h"

#include "core/export/output/block_text.h"
#include "core/export/output/json_values.h"
#include "core/export/output/question_output.h"

namespace rackwright {

std::string readingsToText(const std::vector<ReadingReview>& reviews) {
    Table table = tableNamed({}, {"Of", "Measure", "Peak", "Mean", "Nameplate", "Limit", "Result"}, "llrrrr");
    for (const ReadingReview& review : reviews) {
        table.add({review.title(), std::string(labelOf(review.series.measure)), review.shown(review.series.peak),
                   review.shown(review.series.mean), review.shown(review.nameplate), review.shown(review.limit),
                   review.resultText()});
    }
    return headlineOf(reviews) + "\n" + (reviews.empty() ? "" : textTable(table));
}

std::string readingsToJson(const std::vector<ReadingReview>& reviews, const Questions& questions) {
    using json::Json;
    Json list = Json::array();
    for (const ReadingReview& review : reviews) {
        const Series& series = review.series;
        const auto figure = [&](std::optional<double> value) {
            return value ? json::figure(review.inUnit(*value)) : Json();
        };
        list.push_back({{"subject", series.subject.empty() ? Json() : Json(series.subject)},
                        {"measure", keyOf(series.measure)},
                        {"source", series.source},
                        {"samples", series.count},
                        {"unit", review.unit()},
                        {"peak", figure(series.peak)},
                        {"mean", figure(series.mean)},
                        {"nameplate", figure(review.nameplate)},
                        {"limit", figure(review.limit)},
                        {"result", keyOf(review.result)},
                        {"in_use", review.inUse}});
    }
    return json::printed({{"series", std::move(list)}, {"questions", json::openQuestions(questions)}});
}

} // namespace rackwright
