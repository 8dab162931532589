#pragma once

#include "core/plan/plan.h"

namespace rackwright {

/// Equipment that a brief names outright.
struct HardwareLine {
    std::string type;
    int count = 0;
    std::optional<PowerCap> cap;
    std::string tenant;
    /// The name of a remote site that it goes to, such as an edge location; empty for the main one.
    std::string remote;
};

/// A job to design: the site and workloads as a plan with nothing racked yet, and what else to put in it.
struct Brief {
    Plan plan;
    std::vector<HardwareLine> hardware;
    /// What was assumed of its inventory, or left out of it.
    std::vector<std::string> warnings;
    /// The paths of its inventory and its price list.
    std::vector<std::string> files;
    /// To what those files leave open.
    Answers answers;

    void warnAbout(const Questions& questions) {
        for (const Question& question : questions) {
            if (!question.answered) {
                warnings.push_back(question.text + " Taken as '" + question.answer + "'; the key of this question is " +
                                   question.key);
            }
        }
    }
};

/// Racks the brief's hardware, and for each workload the best-ranked system, within every rack's limits,
/// and designs the cluster around them. Where that is over the deal's budget, it takes the cheapest systems.
/// A workload that no system can serve gets none, which the evaluation reports.
Result<Plan> designPlan(const Brief& brief, const Catalog& catalog);

/// Racks as many of a system as the workload needs, in place of whatever was planned for it before, and brings
/// the networks, storage and management nodes up to date.
Result<Plan> useSystem(const Plan& plan, WorkloadId workload, std::string_view systemId, const Catalog& catalog);

/// The first workload that no device of the option in view serves, or null.
const Workload* firstUnserved(const Plan& plan);

} // namespace rackwright
