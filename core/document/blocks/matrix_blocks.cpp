#include "core/document/blocks/matrix_blocks.h"

#include "core/document/blocks/budget_rows.h"
#include "core/document/reports/report.h"
#include "core/model/base/format.h"
#include "core/model/base/text.h"
#include "core/planner/matrix/matrix_words.h"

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

} // namespace

std::vector<Block> matrixBlocks(const Matrix& matrix, std::size_t most) {
    constexpr std::array widths{47.0, 12.0, 18.0, 21.0, 19.0, 17.0, 24.0, 22.0};
    Table table{{}, {}, true};
    for (const std::string& heading : tableHeadings(matrix)) {
        const std::size_t index = table.columns.size();
        table.columns.push_back({heading, widths.at(index), index == 0 ? Align::Left : Align::Right});
    }
    Table ruledOut{{{"Ruled out", 52}, {"Because", 126}}, {}, true};
    for (const Candidate& candidate : matrix.candidates) {
        const bool chosen = candidate.serversInPlan > 0;
        if (candidate.feasible ? table.rows.size() < most || chosen : chosen && candidate.sizing) {
            std::vector<TableCell>& row = table.rows.emplace_back();
            for (const Stacked& cell : tableRow(matrix, candidate)) {
                row.push_back({cell.figure, cell.detail, chosen});
            }
            row.back().note = chosen ? "In the plan" : "";
        }
        if (!candidate.feasible && (ruledOut.rows.size() < most / 2 || chosen)) {
            ruledOut.rows.push_back({{candidate.name}, {.note = formatSentence(candidate.reason)}});
        }
    }
    return {Heading{matrix.workload.name + ": " + headlineOf(matrix)},
            Paragraph{matrix.summary + ". " + caveatOf(matrix), true}, std::move(table), std::move(ruledOut),
            Paragraph{weightsText(matrix) + " " + formatSentence(matrix.terms.statement) +
                          " These figures are for one workload alone, from counts, so they differ from the price of a "
                          "whole design.",
                      true}};
}

Document matrixDocument(const Plan& plan, const Catalog& catalog, const std::string& date) {
    Document document = blankDocument(std::string(labelOf(Report::Matrix)), plan, date);
    document.add(Title{document.title, plan.project.client.empty() ? "" : "For " + plan.project.client,
                       plan.workloads.empty()
                           ? "The plan has no workload to compare systems for."
                           : "Speeds are estimates unless marked as measured, and are no guarantee."});
    for (const Workload& workload : plan.workloads) {
        append(document.blocks, matrixBlocks(rankSystems(plan, workload, catalog), std::string::npos));
    }
    return document;
}

} // namespace rackwright
