#include "core/assess/workload_findings.h"

#include "core/base/format.h"
#include "core/findings/raising.h"
#include "core/workload/sizing.h"
#include "core/workload/workload_inputs.h"

#include <fmt/format.h>

#include <algorithm>

namespace rackwright {
namespace {

/// Servers of one type, and how the workload sizes on that type.
struct Pool {
    Shared<Equipment> type;
    int servers = 0;
    Result<Sizing> sizing;
    bool capped = false;
};

using Counts = std::map<std::string, int>;

Finding about(const Workload& workload, const Rule& rule, std::string message, std::string action,
              std::string instance = {}) {
    return raised(
        {.name = workload.name, .workload = workload.id},
        {.rule = rule, .message = std::move(message), .action = std::move(action), .instance = std::move(instance)});
}

std::vector<Pool> poolsOf(const Workload& workload, const Tallies& systems, const Jobs& jobs, const Catalog& catalog) {
    std::vector<Pool> pools;
    for (const Tally& tally : systems) {
        if (tally.workload != workload.id || tally.type->accelerators() == 0) {
            continue;
        }
        auto pool =
            std::ranges::find(pools, tally.type->info.id, [](const Pool& other) { return other.type->info.id; });
        if (pool == pools.end()) {
            pool = pools.insert(pool, {tally.type, 0, deploymentOf(workload, *tally.type, jobs, catalog)});
        }
        pool->servers += tally.count;
        pool->capped = pool->capped || tally.capped;
    }
    return pools;
}

/// The share of the demand that the pools meet. Copies of a model add up across types; one job does not.
double coverageOf(const Workload& workload, const std::vector<Pool>& pools) {
    double coverage = 0;
    for (const Pool& pool : pools) {
        if (!pool.sizing) {
            continue;
        }
        const int usable = pool.servers * pool.type->accelerators() >= pool.sizing->gpusPerCopy ? pool.servers : 0;
        const double share = static_cast<double>(usable) / pool.sizing->servers;
        coverage = trains(workload.kind) ? std::max(coverage, share) : coverage + share;
    }
    return coverage;
}

/// Servers that were added by hand belong to no workload, and make up a shortfall of their own type once.
void borrow(std::vector<Pool>& pools, Counts& unassigned) {
    for (Pool& pool : pools) {
        int& free = unassigned[pool.type->info.id];
        const int taken = pool.sizing ? std::clamp(pool.sizing->servers - pool.servers, 0, free) : 0;
        pool.servers += taken;
        free -= taken;
    }
}

void checkCount(const Workload& workload, const std::vector<Pool>& pools, Findings& findings) {
    const auto main =
        std::ranges::max_element(pools, {}, [](const Pool& pool) { return pool.sizing ? pool.servers : 0; });
    // On a slow fabric, the network's own rule gives the count.
    if (!main->sizing || main->sizing->fabricShare < 1 || !exceeds(1, coverageOf(workload, pools))) {
        return;
    }
    Finding finding =
        about(workload, rules::workloadShort,
              fmt::format("It needs {} of {}, and the plan has {}", formatCount(main->sizing->servers, "server"),
                          main->type->info.name(), formatNumber(main->servers)),
              "Use that system again from the decision matrix, or lower the demand");
    finding.required = main->sizing->servers;
    finding.available = main->servers;
    finding.unit = "servers";
    findings.push_back(std::move(finding));
}

/// A server built for training, with a fast link among eight or more GPUs, of which inference uses a quarter or less.
bool isOverSpecified(const Workload& workload, const Pool& pool) {
    constexpr double fastLinkGigabytesPerSecond = 400;
    const ScaleUp& link = pool.type->compute.scaleUp;
    return !trains(workload.kind) && isEstimated(workload.kind) && link.domain >= 8 &&
           link.gigabytesPerSecond >= fastLinkGigabytesPerSecond &&
           pool.sizing->gpusAtWork() * 4 <= pool.type->accelerators();
}

void checkPool(const Workload& workload, const Pool& pool, Findings& findings) {
    const std::string system = pool.type->info.name();
    if (!pool.sizing) {
        findings.push_back(about(
            workload, rules::workloadUnmet, fmt::format("{} cannot meet it. {}", system, pool.sizing.error().message),
            "Choose another system in the decision matrix, or change the workload", pool.type->info.id));
        return;
    }
    if (pool.capped) {
        findings.push_back(about(
            workload, rules::workloadCapped, fmt::format("It was sized at full power, and its {} is capped", system),
            "Benchmark the workload under the cap, or add servers to make up the speed", pool.type->info.id));
    }
    if (isOverSpecified(workload, pool)) {
        findings.push_back(
            about(workload, rules::workloadOverSpecified,
                  fmt::format("{} is training-class hardware, and this inference needs {} of its {} GPUs", system,
                              pool.sizing->gpusAtWork(), pool.type->accelerators()),
                  "Compare the smaller PCIe servers in the decision matrix", pool.type->info.id));
    }
    for (const Caveat& caveat : pool.sizing->caveats) {
        const bool licence = caveat.id == Caveat::licence;
        findings.push_back(about(workload, licence ? rules::workloadLicence : rules::workloadCaveat,
                                 caveat.text.substr(0, caveat.text.size() - (caveat.text.ends_with('.') ? 1 : 0)),
                                 licence ? "Choose a datacenter GPU, or take advice on the driver's licence."
                                         : "Confirm the figure with the vendor, or with a benchmark of your own",
                                 std::string(caveat.id)));
    }
}

/// MIG slices that the GPUs bought for other inference leave free, by system.
struct FreeSlices {
    Shared<Equipment> type;
    int slices = 0;
};

std::optional<FreeSlices> freeSlicesOf(const Workload& workload, const Pool& pool, const Catalog& catalog) {
    const auto chip = catalog.findAccelerator(pool.type->compute.accelerator);
    if (trains(workload.kind) || !pool.sizing || !chip || (*chip)->migInstances.value_or(0) < 2) {
        return std::nullopt;
    }
    const int perGpu = *(*chip)->migInstances;
    const int gpus = (pool.servers - pool.sizing->spares) * pool.type->accelerators();
    return FreeSlices{pool.type, gpus * perGpu - pool.sizing->migSlices.value_or(pool.sizing->gpusAtWork() * perGpu)};
}

/// Finds room for a workload with no servers of its own on a GPU that other inference leaves part empty.
bool shareThroughMig(const Workload& workload, std::vector<FreeSlices>& offers, const Catalog& catalog) {
    if (trains(workload.kind)) {
        return false;
    }
    for (FreeSlices& offer : offers) {
        const Result<Sizing> sizing = sizeWorkload(workload, *offer.type, catalog);
        if (sizing && sizing->spares == 0 && sizing->migSlices && *sizing->migSlices <= offer.slices) {
            offer.slices -= *sizing->migSlices;
            return true;
        }
    }
    return false;
}

} // namespace

const Workload* migHostOf(const Workload& guest, const Plan& plan, const Site& site, const Catalog& catalog) {
    for (const Workload& host : plan.workloads) {
        if (host.id == guest.id || trains(host.kind) || trains(guest.kind)) {
            continue;
        }
        std::vector<FreeSlices> offers;
        for (const Pool& pool : poolsOf(host, talliesOf(site), {}, catalog)) {
            if (const std::optional<FreeSlices> free = freeSlicesOf(host, pool, catalog)) {
                offers.push_back(*free);
            }
        }
        if (shareThroughMig(guest, offers, catalog)) {
            return &host;
        }
    }
    return nullptr;
}

Findings checkWorkloads(const Plan& plan, const Tallies& systems, const Jobs& jobs) {
    if (plan.workloads.empty()) {
        return {};
    }
    Counts unassigned;
    for (const Tally& tally : systems) {
        if (tally.planned && !tally.workload) {
            unassigned[tally.type->info.id] += tally.count;
        }
    }
    Findings findings;
    std::vector<const Workload*> homeless;
    std::vector<FreeSlices> offers;
    for (const Workload& workload : plan.workloads) {
        if (const Result<void> complete = checkComplete(workload); !complete) {
            findings.push_back(about(workload, rules::workloadIncomplete,
                                     "It cannot be sized: " + complete.error().message, "Complete the workload"));
            continue;
        }
        std::vector<Pool> pools = poolsOf(workload, systems, jobs, plan.catalog);
        if (pools.empty()) {
            homeless.push_back(&workload);
            continue;
        }
        borrow(pools, unassigned);
        checkCount(workload, pools, findings);
        for (const Pool& pool : pools) {
            checkPool(workload, pool, findings);
            if (const std::optional<FreeSlices> free = freeSlicesOf(workload, pool, plan.catalog)) {
                offers.push_back(*free);
            }
        }
    }
    for (const Workload* workload : homeless) {
        findings.push_back(
            shareThroughMig(*workload, offers, plan.catalog)
                ? about(*workload, rules::workloadShared,
                        "It has no servers of its own, and fits in MIG slices that other inference leaves free",
                        "Partition that GPU, or give the workload its own server")
                : about(*workload, rules::workloadNoHardware, "The plan has no hardware for it",
                        "Choose a system in the decision matrix, which also says why any is ruled out"));
    }
    return findings;
}

} // namespace rackwright
