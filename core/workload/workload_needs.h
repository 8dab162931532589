#pragma once

#include "core/catalog/catalog.h"
#include "core/workload/sizing.h"
#include "core/workload/workload.h"

namespace rackwright {

/// What a workload asks of any hardware, before any is chosen: floors, with no overheads.
struct Needs {
    /// Empty for a workload with no language model.
    std::optional<double> parameters;
    /// One copy of the weights, and the format that they are stored in: "FP8".
    Bytes weights;
    std::string precision;
    /// Weights with the KV cache of every request in flight, or with the gradients and optimizer.
    std::vector<MemoryPart> memory;
    /// Sustained, in 10^12 operations a second.
    double teraflops = 0;
    /// Bytes a second read from GPU memory.
    double memoryTraffic = 0;
    /// Bytes a second read from storage as training data.
    double dataRate = 0;

    Bytes totalMemory() const;
};

Result<Needs> needsOf(const Workload& workload, const Catalog& catalog);

/// The shape of the workload's language model: the catalog's, or a typical one for a bare parameter count.
Result<ModelShape> shapeOf(const Workload& workload, const Catalog& catalog);

/// That shape, line by line. Empty for a workload with no model.
Working describeModel(const Workload& workload, const Catalog& catalog);

/// The factor by which growth raises the stated demand.
double growthFactor(const Workload& workload);

/// Requests a second, from users and what each asks in a day; before growth.
struct DailyDemand {
    double mean = 0;
    double peak = 0;
};

/// None where the demand is stated in another way.
std::optional<DailyDemand> dailyDemandOf(const Workload& workload);

} // namespace rackwright
