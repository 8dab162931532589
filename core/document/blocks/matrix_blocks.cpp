#include "core/document/blocks/matrix_blocks.h"

#include "core/model/base/format.h"
#include "core/model/base/text.h"
#include "core/planner/matrix/matrix_words.h"

#include <algorithm>
#include <array>

namespace rackwright {
namespace {

std::string weightsText(const Matrix& matrix) {
    const PerCriterion shares = matrix.weights.shares();
    std::vector<std::string> parts;
    for (const Named<Criterion>& criterion : namesOf<Criterion>) {
        if (shares[criterion.value] > 0) {
            parts.push_back(lowered(criterion.label) + " " + formatPercent(shares[criterion.value]));
        }
    }
    return "Scores are out of 100, and weigh " + listed(parts) + ".";
}

/// Systems that fail for the same reason share a row.
void addRuledOut(Table& table, const Candidate& candidate) {
    const std::string reason = formatSentence(candidate.reason);
    const auto same = std::ranges::find(table.rows, reason, [](const TableRow& row) { return row.back().note; });
    if (same == table.rows.end()) {
        table.rows.push_back({{candidate.name}, {.note = reason}});
    } else {
        same->front().text += "; " + candidate.name;
    }
}

} // namespace

std::vector<Block> matrixBlocks(const Matrix& matrix, std::size_t most) {
    constexpr std::array widths{56.0, 11.5, 17.0, 20.0, 17.0, 15.5, 23.5, 18.5};
    Table table{{}, {}, true};
    for (const std::string& heading : tableHeadings(matrix)) {
        const std::size_t index = table.columns.size();
        table.columns.push_back({heading, widths.at(index), index == 0 ? Align::Left : Align::Right});
    }
    Table ruledOut{{{"Ruled out", 86}, {"Because", 92}}, {}, true};
    std::size_t refusals = 0;
    for (const Candidate& candidate : matrix.candidates) {
        const bool chosen = candidate.serversInPlan > 0;
        if (candidate.feasible ? table.rows.size() < most || chosen : chosen && candidate.sizing) {
            std::vector<TableCell>& row = table.rows.emplace_back();
            for (const Stacked& cell : tableRow(matrix, candidate)) {
                row.push_back({cell.figure, cell.detail, chosen});
            }
            row.back().note = chosen ? "In the plan" : "";
        }
        if (!candidate.feasible && (refusals++ < most / 2 || chosen)) {
            addRuledOut(ruledOut, candidate);
        }
    }
    return {Heading{matrix.workload.name + ": " + headlineOf(matrix)},
            Paragraph{matrix.summary + ". " + caveatOf(matrix), true}, std::move(table), std::move(ruledOut),
            Paragraph{weightsText(matrix) + " " + formatSentence(matrix.terms.statement) +
                          " These figures are for one workload alone, from counts, so they differ from the price of a "
                          "whole design.",
                      true}};
}

} // namespace rackwright
