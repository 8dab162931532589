#pragma once

#include "core/sizing/calibration.h"

#include <QString>

#include <functional>
#include <string>
#include <vector>

namespace rackwright::fitting {

/// One published measurement, and our estimate of it under any constants.
struct Sample {
    std::string source;
    std::string model;
    std::string accelerator;
    std::string metric;
    /// The row's settings, for a listing.
    std::string settings;
    double measured = 0;
    std::function<double(const Calibration&)> estimate;
    /// False for a row that is scored but must not steer the constants.
    bool trusted = true;
    /// Whether we say that it fits in memory. It ran, so it should.
    bool fits = true;
    /// Each source, model and accelerator has a weight of 1 for each metric, however many rows it has.
    double weight = 1;

    /// For serving: the chip, the model and the layout, as servingKindOf gives them.
    std::string kind;

    /// Sources that repeat each other's runs are one publisher.
    std::string publisher() const {
        return source.starts_with("inferencex") || source.starts_with("aic") ? "inferencex" : source;
    }
    std::string pair() const { return model + " on " + accelerator; }
};

using Samples = std::vector<Sample>;

// Each reads its tables from a folder of measurements, and throws std::runtime_error if it cannot.

/// inference.csv and training.csv, with independent/inference.csv, read as `estimate` queries. The metrics of serving
/// start with their tuning: "typical tpot_ms".
Samples speedSamples(const QString& folder);
/// From independent/runs.csv: speculation, separate prefill, random arrivals and percentiles.
Samples methodSamples(const QString& folder);
/// independent/capacity.csv. The measurement is the requests held, and the estimate those that we would put there.
Samples capacitySamples(const QString& folder);
/// independent/kv-capacity.csv: the GiB that vLLM left for its cache.
Samples cacheSamples(const QString& folder);
/// serving-power.csv: watts for one GPU, and the speeds measured with them, to which nothing is fitted.
Samples powerSamples(const QString& folder);
Samples powerTableSpeedSamples(const QString& folder);
/// The rows of vision-and-diffusion.csv whose model, chip and format the catalog has.
Samples imagingSamples(const QString& folder);
/// The rows of memory.csv that state enough of their settings.
Samples memorySamples(const QString& folder);

} // namespace rackwright::fitting
