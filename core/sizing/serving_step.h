// Private to this folder.
#pragma once

#include "core/sizing/calibration.h"
#include "core/sizing/links.h"
#include "core/sizing/serving_memory.h"

namespace rackwright::serving {

/// Seconds, by the resource that they are spent on.
struct Cost {
    double compute = 0;
    double memory = 0;
    double links = 0;
    double hostLink = 0;
    double overhead = 0;

    double total() const { return compute + memory + links + hostLink + overhead; }

    void add(const Cost& other, double weight) {
        compute += weight * other.compute;
        memory += weight * other.memory;
        links += weight * other.links;
        hostLink += weight * other.hostLink;
        overhead += weight * other.overhead;
    }

    /// A kernel overlaps its reading and its arithmetic, though not perfectly: a roofline with a rounded corner.
    void addKernel(double computing, double reading) {
        const double both = std::sqrt(computing * computing + reading * reading);
        if (both > 0) {
            compute += computing * computing / both;
            memory += reading * reading / both;
        }
    }
};

/// The time of one pass through the model, by one data-parallel copy.
class StepModel {
public:
    StepModel(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query, const Storage& storage,
              const Calibration& calibration);

    /// One more step for each of `sequences` requests, along with `promptTokens` of new requests.
    Cost step(double sequences, double promptTokens) const;
    /// The same, with each launched by the host, as in a step with a prompt.
    double launchSeconds() const { return launchSeconds_; }

    EngineConstants engine;
    const StockConstants& stock;
    /// The prompt tokens of one request that are not already cached.
    double newTokens = 0;
    /// The tokens that a step gives each request, which is more than one with speculation.
    double tokensPerStep = 1;

private:
    double bandwidth(double efficiency) const;
    double matmulRate(Precision precision) const;
    void addWeights(Cost& cost, Precision precision, double flops, double bytesRead, double efficiency = 1) const;
    void addMatrices(Cost& cost, double sampled, double tokens) const;
    void addExperts(Cost& cost, double tokens) const;

    const ModelShape& shape_;
    const Hardware& hardware_;
    const InferenceQuery& query_;
    const Storage& storage_;
    const Footprint& model_;
    const ServingConstants& serving_;
    const SpeculationConstants& speculation_;
    ChipConstants chip_;
    Group tensor_;
    Group experts_;
    Group pipeline_;
    double hostRate_;
    double slowness_;
    double kernelSeconds_ = 0;
    double launchSeconds_ = 0;
    double cacheRead_ = 0;
    double cacheSeconds_ = 0;
    double decodeAttention_ = 0;
    double prefillAttention_ = 0;
};

} // namespace rackwright::serving
