#pragma once

#include "core/sizing/estimate.h"
#include "core/sizing/hardware.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string_view>
#include <vector>

// The fitted constants. catalog/calibration/constants.json gives each one's value and meaning, under the
// path of its member here; the build turns that file into builtInCalibration().
namespace rackwright {

/// A family's efficiencies, relative to the typical chip. They stay at 1 where measurements show no difference.
struct ChipConstants {
    double compute = 1;
    double memory = 1;
    double latency = 1;
    double experts = 1;
    double attention = 1;
    double links = 1;
    /// What is left of all its speed on stock kernels, relative to the typical chip.
    double stock = 1;
    double stockHost = 1;
    double stockLinks = 1;
    double stockMixture = 1;
    double stockRereading = 0;
    double training = 1;
};

struct LinkConstants {
    double scaleUpEfficiency = 0;
    double pcieEfficiency = 0;
    double fabricEfficiency = 0;
    double scaleUpHopSeconds = 0;
    double pcieHopSeconds = 0;
    double fabricHopSeconds = 0;
    double halfSpeedBytes = 0;
};

struct ServingConstants {
    double weightBandwidth = 0;
    double kvBandwidth = 0;
    double matmul16 = 0;
    double matmul8 = 0;
    double matmul4 = 0;
    double expertMatmul = 0;
    double widenedMatmul = 0;
    double widenedBandwidth = 0;
    double prefillAttention = 0;
    double decodeAttention = 0;
    double activationBytes = 0;
    double halfSpeedWidth = 0;
    double expertPadding = 0;
    double routingEvenness = 0;
    double expertImbalance = 0;
    double blockSeconds = 0;
    double expertBlockSeconds = 0;
    double latentBlockSeconds = 0;
    double hostSerialShare = 0;
    double stepsScheduledAhead = 0;
    double requestSeconds = 0;

    double fullBatch = 0;
    double sharedExpertsBatch = 0;
    double recurrentBlockSeconds = 0;
    double idleAttentionRequests = 0;
    double latentBandwidth = 0;
    double heldOutputShare = 0;
    double dispatchSeconds = 0;
    double exposedDispatch = 0;
    double narrowAttention = 0;
};

struct EngineConstants {
    double sequenceSeconds = 0;
    double eagerFactor = 0;
    double burstShare = 0;
    double launchedShare = 0;
    double burstFading = 0;
    double admissionSeconds = 0;
};

/// What an engine achieves as it is installed, relative to a tuned one.
struct StockConstants {
    double compute = 1;
    double weightBandwidth = 1;
    double kvBandwidth = 1;
    double latent = 1;
    double expertMatmul = 1;
    double expertBandwidth = 1;
    double widened = 1;
    double blocks = 1;
    double expertBlocks = 1;
    double links = 1;
    double request = 1;
};

struct ArrivalConstants {
    double promptVariation = 0;
    double firstTokenTail = 0;
    double tokenTail = 0;
};

struct SpeculationConstants {
    double acceptance = 0;
    double draftLayers = 0;
};

struct SeparatePrefillConstants {
    double speed = 0;
    double handoverSeconds = 0;
    double decodeSpeed = 0;
    double burstShare = 0;
};

struct TrainingConstants {
    double matmul16 = 0;
    double matmul8 = 0;
    double matmul4 = 0;
    double earlyMatmul8 = 0;
    double castingBytes = 0;
    double halfSpeedWidth = 0;
    double halfSpeedTokens = 0;
    double expertMatmul = 0;
    double attention = 0;
    double activationBytes = 0;
    double unfusedScoreBytes = 0;
    double blockSeconds = 0;
    double exposedTensor = 0;
    double exposedExpert = 0;
    double exposedData = 0;
    double stragglers = 0;
};

struct FrameworkConstants {

    double attention = 1;
    double activations = 1;
};

struct ImagingConstants {
    double matmul = 0;
    double halfFilledFlops = 0;
    double attention = 0;
    double eagerBytes = 0;
    double compiledBytes = 0;
    double trainingBytes = 0;
    double stragglers = 0;
};

/// Shares of an accelerator's rated power.
struct PowerConstants {
    double waiting = 0;
    double streaming = 0;
    double computing = 0;
};

struct ServingSpreads {
    Spread outputRate, tokenTime, firstTokenTime;
};

struct Calibration {
    ChipConstants ampere, hopper, blackwell, blackwellUltra, graphics, instinct300, instinct350, gaudi, tpu;
    LinkConstants links;
    ServingConstants serving;
    EngineConstants vllm, tensorRtLlm, sglang, otherEngine;
    StockConstants stock;
    EngineConstants stockVllm, stockTensorRtLlm, stockSglang;
    ArrivalConstants arrivals;
    SpeculationConstants speculation;
    SeparatePrefillConstants separate;
    TrainingConstants training;
    FrameworkConstants megatron, megatron2022, fsdp;
    ImagingConstants imaging;
    PowerConstants power;
    ServingSpreads typical, tuned;
    Spread trainingRate, imageRate;

    /// The typical chip stands in for a family that was never measured.
    ChipConstants of(ChipFamily family) const {
        switch (family) {
        case ChipFamily::Ampere: return ampere;
        case ChipFamily::Hopper: return hopper;
        case ChipFamily::Blackwell: return blackwell;
        case ChipFamily::BlackwellUltra: {
            // It serves with Blackwell's kernels.
            ChipConstants ultra = blackwell;
            ultra.training = blackwellUltra.training;
            return ultra;
        }
        case ChipFamily::Graphics: return graphics;
        case ChipFamily::Instinct300: return instinct300;
        case ChipFamily::Instinct350: return instinct350;
        case ChipFamily::Gaudi: return gaudi;
        case ChipFamily::Tpu: return tpu;
        default: return {};
        }
    }
};

const Calibration& builtInCalibration();

/// The member that a name in constants.json stands for, or null.
double* constantNamed(Calibration& calibration, std::string_view name);

/// Each kind of serving that has been measured, as servingKindOf writes it.
const std::vector<std::string_view>& measuredServing();

/// The measured spread, widened by judgement where the evidence is thinner.
inline Spread widened(Spread spread, Evidence evidence) {
    if (evidence == Evidence::None) {
        return {spread.below * 3, spread.above * 3, spread.margin * std::numbers::sqrt3};
    }
    const double power = evidence == Evidence::Related ? 1.3 : 1;
    return {std::pow(spread.below, power), std::pow(spread.above, power), std::pow(spread.margin, power)};
}

template <class Value>
Ranged<Value> ranged(Value value, Spread spread) {
    return {value, value / spread.below, value * spread.above};
}

template <class Value>
Ranged<Value> ranged(Value value, Spread spread, Evidence evidence) {
    return ranged(value, widened(spread, evidence));
}

/// The draw of a chip that spends those shares of its time bound by arithmetic and by memory, and waits for the rest.
inline std::optional<Power> expectedDraw(const Hardware& hardware, const PowerConstants& power, double computing,
                                         double streaming) {
    const double share =
        computing * power.computing + streaming * power.streaming + (1 - computing - streaming) * power.waiting;
    return hardware.tdp ? std::optional(*hardware.tdp * std::min(1.0, share)) : std::nullopt;
}

} // namespace rackwright
