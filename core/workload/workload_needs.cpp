#include "core/workload/workload_needs.h"

#include "core/sizing/footprint.h"
#include "core/workload/workload_search.h"

#include <algorithm>

namespace rackwright {
namespace {

/// For each trained parameter in mixed precision with Adam: a 32-bit gradient; a 32-bit copy and two moments.
constexpr double gradientBytes = 4;
constexpr double optimizerBytes = 12;
constexpr double bytesPerTokenOfData = 4;

/// The values that the cache holds for a context of so many tokens.
double cachedValues(const ModelShape& shape, double tokens) {
    return totalOf(shape.attention,
                   [&](const AttentionBlocks& blocks) { return rackwright::cachedValues(blocks, tokens); });
}

Needs servingNeeds(const Workload& workload, const ModelShape& shape) {
    const search::Demand demand = search::demandOf(workload);
    const Precision precision = search::precisionOf(workload, shape.publishedPrecision, true);
    const Precision kv = fromKey<Precision>(textOf(workload, Input::KvPrecision))
                             .value_or(bitsOf(precision) < 16 ? Precision::Fp8 : Precision::Bf16);
    const auto active = static_cast<double>(activeParameterCount(shape));
    const double output = *numberOf(workload, Input::OutputTokens);
    const double ownInput = *numberOf(workload, Input::InputTokens) - *numberOf(workload, Input::SharedPrefixTokens);
    const Bytes cache = bytes(cachedValues(shape, ownInput + output) * bytesPerValue(kv));
    const std::optional<double> tpot = numberOf(workload, Input::TpotMs);
    const double requests = tpot ? std::max(1.0, demand.rate * *tpot / 1000) : 1;

    Needs needs{.parameters = static_cast<double>(parameterCount(shape)), .precision = std::string(labelOf(precision))};
    needs.weights = storedSize(shape, precision);
    needs.memory = {{"Weights", needs.weights}, {"KV cache", cache * requests}};
    const double readInput = ownInput / numberOf(workload, Input::Turns).value_or(1);
    needs.teraflops = 2 * active * demand.rate * (1 + readInput / output) / 1e12;
    needs.memoryTraffic = demand.rate * inBytes(cache) + (tpot ? active * bytesPerValue(precision) * 1000 / *tpot : 0);
    return needs;
}

Needs trainingNeeds(const Workload& workload, const ModelShape& shape) {
    const search::Demand demand = search::demandOf(workload);
    const std::string_view method = textOf(workload, Input::Method);
    const bool frozen = method == "lora" || method == "qlora";
    const Precision stored = method == "qlora" ? Precision::Int4 : Precision::Bf16;
    Needs needs{.parameters = static_cast<double>(parameterCount(shape)), .precision = std::string(labelOf(stored))};
    needs.weights = bytes(*needs.parameters * bytesPerValue(stored));
    needs.memory = {{"Weights", needs.weights}};
    if (!frozen) {
        needs.memory.push_back({"Gradients", bytes(*needs.parameters * gradientBytes)});
        needs.memory.push_back({"Optimizer", bytes(*needs.parameters * optimizerBytes)});
    }
    // Frozen weights need no gradient, which saves one of the three matrix products.
    needs.teraflops = (frozen ? 4 : 6) * static_cast<double>(activeParameterCount(shape)) * demand.rate / 1e12;
    needs.dataRate = demand.rate * bytesPerTokenOfData;
    return needs;
}

} // namespace

Bytes Needs::totalMemory() const {
    Bytes total;
    for (const MemoryPart& part : memory) {
        total += part.size;
    }
    return total;
}

Result<Needs> needsOf(const Workload& workload, const Catalog& catalog) {
    if (const Result<void> complete = checkComplete(workload); !complete) {
        return fail(complete.error());
    }
    if (usesLanguageModel(workload.kind)) {
        return shapeOf(workload, catalog).map([&](const ModelShape& shape) {
            return trains(workload.kind) ? trainingNeeds(workload, shape) : servingNeeds(workload, shape);
        });
    }
    if (workload.kind == WorkloadKind::Custom) {
        const double gpus = *numberOf(workload, Input::Gpus) * growthFactor(workload);
        return Needs{.memory = {{"As stated", gibibytes(numberOf(workload, Input::MemoryGib).value_or(0) * gpus)}}};
    }
    return search::imagingNeeds(workload);
}

Result<ModelShape> shapeOf(const Workload& workload, const Catalog& catalog) {
    if (const std::optional<double> parameters = numberOf(workload, Input::Parameters)) {
        return shapeFromParameterCount(*parameters);
    }
    return catalog.findModel(workload.model).map([](const Shared<Model>& model) { return model->shape; });
}

Working describeModel(const Workload& workload, const Catalog& catalog) {
    if (!usesLanguageModel(workload.kind)) {
        return workload.kind == WorkloadKind::Custom ? Working{} : search::describeImageModel(workload);
    }
    const Result<ModelShape> shape = shapeOf(workload, catalog);
    return shape ? describe(*shape) : Working{};
}

double growthFactor(const Workload& workload) {
    return std::pow(1 + *numberOf(workload, Input::Growth), *numberOf(workload, Input::GrowthYears));
}

} // namespace rackwright
