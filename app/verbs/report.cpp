#include "core/document/reports/report.h"

#include "app/verbs/support.h"
#include "ui/render/docx.h"
#include "ui/render/qt_text.h"

namespace rackwright::verbs {
namespace {

Result<Plan> withFlags(Plan plan, const Arguments& arguments) {
    for (Room& room : plan.baseline.rooms) {
        room.floor.mapInAudit = room.floor.mapInAudit || arguments.withAirflow;
    }
    if (arguments.units.empty()) {
        return plan;
    }
    return parseChoice<UnitSystem>(arguments.units)
        .map_error([](const Error& error) { return error.at("--units"); })
        .map([&](UnitSystem units) {
            plan.baseline.standards.shownIn = {units == UnitSystem::Imperial};
            return plan;
        });
}

} // namespace

Result<ExitStatus> report(const Arguments& arguments) {
    const Result<Paper> paper = parseChoice<Paper>(arguments.paper.empty() ? "a4" : arguments.paper);
    if (!paper) {
        return fail(paper.error().at("--paper"));
    }
    const OutputKind kind = isWordFile(qs(arguments.output)) ? OutputKind::Word : OutputKind::Pdf;
    return checkOutput(arguments, OutputKind::Any)
        .and_then([&] { return openPlan(arguments); })
        .and_then([&](const Plan& plan) {
            return checkOutput(arguments, kind).and_then([&] { return withFlags(plan, arguments); });
        })
        .and_then([&](const Plan& plan) {
            return writeDocument(reportOf(*fromKey<Report>(arguments.format), plan, library(), rackwright::today()),
                                 arguments.paper.empty() && plan.project.region ? customsOf(*plan.project.region).paper
                                                                                : *paper,
                                 qs(arguments.output));
        })
        .map([&] { return reportOutput(arguments); });
}

} // namespace rackwright::verbs
