#pragma once

// Asking it backwards: the most demand that some money, power or hardware meets.

#include "core/base/parse.h"
#include "core/plan/plan.h"

#include <functional>
#include <variant>

namespace rackwright {

/// So many of one system.
struct NamedServers {
    std::string type;
    int count = 1;
};

struct GpuCount {
    int gpus = 1;
};

/// Money is the whole bill, in the plan's currency, and is spent only as far as the site takes the design. Power is the
/// sustained maximum of all that is added.
using Means = std::variant<Money, Power, GpuCount, NamedServers>;
inline constexpr NumberRule meansInKilowatts{.least = 0.1, .most = 1e6, .unit = "kW"};

struct DemandMet {
    /// It multiplies every workload's stated demand. Zero where not even the least is met, and `note` says why.
    double factor = 0;
    /// The option in view designed for that demand, which its workloads state.
    std::optional<Plan> plan;
    /// Whole sentences.
    std::string note;
};

Result<DemandMet> reachOf(const Plan& plan, const Means& means, const Catalog& library);

/// How many times their stated demand the option in view serves, as available as it is now, to within a few per cent.
/// `grows` chooses the workloads whose demand rises. Zero if it falls short, and at most `mostHeadroom`.
double headroomOf(const Plan& plan, const std::function<bool(const Workload&)>& grows);
inline constexpr double mostHeadroom = 64;

} // namespace rackwright
