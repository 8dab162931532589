#include "core/base/format.h"
#include "core/workload/demand.h"
#include "core/workload/resilience.h"
#include "core/workload/workload_needs.h"
#include "core/workload/workload_search.h"

#include <fmt/format.h>

namespace rackwright {
namespace {

using search::formatAmount;

/// A large estimate is given to three digits, since more would claim a precision that it lacks.
std::string rangedAmount(const Ranged<double>& amount, std::string_view unit) {
    if (amount.low >= amount.high) {
        return fmt::format("{} {}", formatAmount(amount.value), unit);
    }
    const auto format = amount.value >= 1e4 ? formatScaled : formatAmount;
    return fmt::format("{} {} ({}–{})", format(amount.value), unit, format(amount.low), format(amount.high));
}

std::string marginText(const Sizing& sizing, const std::string& unit) {
    const std::string counted = formatAmount(sizing.sizedPerCopy) + " " + unit;
    return fmt::format("{}, allowing for work that takes {} longer than estimated, to be enough in {} of deployments",
                       counted, formatPercent(sizing.margin - 1), formatPercent(sizing.confidence));
}

Step stepOf(const OtherTuning& other) {
    const std::string count = other.servers ? formatCount(*other.servers, "server") + " (" + other.layout + ")"
                                            : "No number of servers meets the targets";
    if (other.tuning == Tuning::Typical) {
        return {"If not tuned", count};
    }
    return {"If tuned",
            count + (other.servers ? ", with the maker's kernels, batch sizes set by benchmark, and 95% of GPU memory"
                                   : "")};
}

/// What the engine must be told, where its defaults will not do.
std::string settingsOf(const InferenceQuery& query) {
    std::vector<std::string> settings{
        fmt::format("{} with {} of GPU memory", labelOf(query.engine), formatPercent(memoryShareOf(query)))};
    settings.push_back("room for at least " + formatCount(*query.concurrency, "request") + " in each copy");
    settings.push_back("a context of " + formatCount(query.inputTokens + query.outputTokens, "token"));
    if (query.kv == Precision::Fp8) {
        settings.emplace_back("an FP8 KV cache");
    }
    return listed(settings, settings.size());
}

/// From the client's own figures to the rate at the peak.
Working explainDailyDemand(const Workload& workload) {
    const auto stated = [&](Input input) { return formatUpTo(*numberOf(workload, input), 3); };
    if (isStated(workload, Input::AudioHours)) {
        return {{"At the peak",
                 fmt::format("{} h of audio ÷ {} working hours × a peak factor of {}", stated(Input::AudioHours),
                             stated(Input::WorkingHours), stated(Input::PeakFactor))}};
    }
    const std::optional<DailyDemand> daily = dailyDemandOf(workload);
    if (!daily) {
        return {};
    }
    return {{"In working hours",
             fmt::format("{} users × {} a day ÷ {} h is {} requests a second", stated(Input::Users),
                         stated(Input::RequestsPerUserDay), stated(Input::WorkingHours), formatAmount(daily->mean))},
            {"At the peak",
             fmt::format("{} times that is {} a second", stated(Input::PeakFactor), formatAmount(daily->peak))}};
}

Working explainServers(const Sizing& sizing) {
    const std::string spares = sizing.standby > 0 ? ", plus " + formatNumber(sizing.spares) + " for availability"
                                                  : ", plus " + formatCount(sizing.spares, "spare");
    Working working{{"Servers", formatNumber(sizing.serversAtWork()) + (sizing.spares > 0 ? spares : "") + ", with " +
                                    formatCount(sizing.gpus, "GPU")}};
    if (!sizing.mostServers) {
        working.push_back({"Likely range", "At its slow end, this layout misses a target"});
    } else if (sizing.fewestServers < *sizing.mostServers) {
        working.push_back(
            {"Likely range", formatNumber(sizing.fewestServers) + " to " + formatCount(*sizing.mostServers, "server")});
    }
    if (sizing.otherTuning) {
        working.push_back(stepOf(*sizing.otherTuning));
    }
    return working;
}

Working explainHolding(const Sizing& sizing) {
    return {{"In the shared pool", capitalised(holdingText(*sizing.holding, sizing.gpusPerCopy))}};
}

/// Whether a default changes anything, and so is worth stating.
bool matters(const Workload& workload, const WorkloadField& field) {
    switch (field.input) {
    case Input::DutyCycle: return isStated(workload, Input::Users) && !dailyDemandOf(workload);
    case Input::RequestsPerUserDay: return dailyDemandOf(workload).has_value();
    case Input::WorkingHours:
    case Input::PeakFactor: return dailyDemandOf(workload) || isStated(workload, Input::AudioHours);
    case Input::AudioSeconds: return !isStated(workload, Input::AudioHours);
    case Input::DocumentTokens: return isStated(workload, Input::Documents);
    case Input::PassageTokens: return isStated(workload, Input::Documents) || workload.kind == WorkloadKind::Reranking;
    case Input::Days: return isStated(workload, Input::Documents) || isStated(workload, Input::Tokens);
    case Input::Availability: return isService(workload);

    case Input::GrowthYears: return isStated(workload, Input::Growth);
    case Input::Epochs: return !isStated(workload, Input::ImagesPerSecond);
    case Input::SharedPrefixTokens: return fieldOf(workload.kind, Input::Turns) != nullptr;
    case Input::RoundTripMs: return isStated(workload, Input::TtftMs) || isStated(workload, Input::ImageSeconds);
    case Input::Retrieval:
    case Input::Servers:
    case Input::Speculation:
    case Input::SeparatePrefill:
    case Input::Confidence:
    case Input::LoraAdapters:
    case Input::Offload: return false;
    default: return true;
    }
}

} // namespace

std::string describeLayout(const InferenceQuery& query) {
    std::string text = fmt::format("TP {}", query.tp);
    text += query.pp > 1 ? fmt::format(" · PP {}", query.pp) : "";
    text += query.ep > 1 ? fmt::format(" · EP {}", query.ep) : "";
    text += query.prefill.gpus > 0
                ? fmt::format(" · {} prefill + {} decode GPUs", query.prefill.gpus, query.decodeGpus())
                : "";
    text += query.speculativeTokens > 0 ? " · speculative" : "";
    return text + (query.offloadedWeights > 0 ? " · offloaded" : "");
}

std::string formatRange(const Ranged<Duration>& time) {
    std::string low = formatDuration(time.low);
    const std::string high = formatDuration(time.high);
    if (const std::string unit = high.substr(high.find(' ')); low.ends_with(unit)) {
        low.resize(low.size() - unit.size());
    }
    return low + "–" + high;
}

std::string formatRanged(const Ranged<Duration>& time) {
    return formatDuration(time.value) + (time.low < time.high ? " (" + formatRange(time) + ")" : "");
}

std::string holdingText(const Holding& holding, int gpusPerCopy) {
    const std::string each =
        holding.slices > 0 ? formatCount(holding.slices, "MIG slice") : formatCount(gpusPerCopy, "GPU");
    return (holding.copies > 1 ? formatNumber(holding.copies) + " copies on " + each + " each" : each) +
           (holding.hoursADay < 24 ? ", in the " + formatUpTo(holding.hoursADay, 1) + " idle hours of each day" : "");
}

std::string formatServers(const Sizing& sizing) {
    const std::string count = formatNumber(sizing.servers);
    if (sizing.mostServers == sizing.fewestServers) {
        return count;
    }
    return fmt::format("{} ({} {})", count, formatNumber(sizing.fewestServers),
                       sizing.mostServers ? "to " + formatNumber(*sizing.mostServers) : "or more");
}

Working explainCount(const Workload& workload, const Sizing& sizing) {
    Working working = explainDailyDemand(workload);
    if (sizing.demand > 0) {
        const double growth = growthFactor(workload);
        working.push_back(
            {"Needed", fmt::format("{} {}{}", formatAmount(sizing.demand), sizing.demandUnit,
                                   growth > 1 ? ", after " + formatPercent(growth - 1) + " growth" : "")});
    }
    if (dailyDemandOf(workload) && sizing.timePerToken && sizing.timeToFirstToken) {
        const Duration answer =
            sizing.timeToFirstToken->value + sizing.timePerToken->value * *numberOf(workload, Input::OutputTokens);
        working.push_back(
            {"In flight", fmt::format("About {}, since an answer takes {}",
                                      formatAmount(sizing.demand * inSeconds(answer)), formatDuration(answer))});
    }
    const std::string gpus = holdingText({.slices = sizing.holding ? sizing.holding->slices : 0}, sizing.gpusPerCopy);
    if (sizing.source != SpeedSource::Stated) {
        const std::string unit = sizing.demandUnit == search::inFlightUnit ? "in flight" : sizing.demandUnit;
        const bool oneJob = trains(workload.kind) && sizing.copies == 1;
        working.push_back({oneJob ? gpus + (sizing.gpusPerCopy == 1 ? " gives" : " give") : "One copy on " + gpus,
                           rangedAmount(sizing.perCopy, unit)});
        if (sizing.margin > 1) {
            working.push_back({"Sizing basis", marginText(sizing, unit)});
        }
        if (!oneJob) {
            working.push_back({sizing.holding ? "Copies needed" : "Copies",
                               formatNumber(sizing.copies) +
                                   (sizing.holding ? "" : ", on " + formatCount(sizing.gpusAtWork(), "GPU"))});
        }
        working.push_back({"Bottleneck", sizing.binding});
    }
    std::ranges::copy(sizing.holding ? explainHolding(sizing) : explainServers(sizing), std::back_inserter(working));
    if (sizing.withOneLost) {
        working.push_back({"With a server lost", lossText(*sizing.withOneLost), "loss"});
    }
    return working;
}

Working explainResult(const Sizing& sizing) {
    Working working{{"Layout", sizing.layout}};
    for (const auto& [label, time] : {std::pair("Time per output token", sizing.timePerToken),
                                      {"Time to first token", sizing.timeToFirstToken},
                                      {"Time for one image", sizing.timePerImage},
                                      {"Response time", sizing.responseTime},
                                      {"Finishes in", sizing.jobTime}}) {
        if (time) {
            working.push_back({label, formatRanged(*time)});
        }
    }
    if (sizing.percentile) {
        working.push_back({"At p" + formatNumber(*sizing.percentile),
                           formatDuration(sizing.tokenAtPercentile) + " a token, and " +
                               formatDuration(sizing.firstTokenAtPercentile) + " to the first"});
    }
    if (sizing.serving) {
        working.push_back({"Engine settings", settingsOf(*sizing.serving)});
    }
    if (sizing.source == SpeedSource::Calibrated) {
        working.push_back({"Basis", std::string(labelOf(sizing.source))});
    }
    if (sizing.gpuPower) {
        working.push_back({"Likely draw of the GPUs", formatPower(*sizing.gpuPower)});
    }
    return working;
}

Working explainAssumptions(const Workload& workload) {
    std::string assumed;
    for (const WorkloadField& field : inputsOf(workload.kind)) {
        if (!field.assumed.empty() && !isStated(workload, field.input) && matters(workload, field)) {
            assumed += fmt::format("{}{}: {}", assumed.empty() ? "" : "; ", field.label, field.shownDefault());
        }
    }
    if (assumed.empty()) {
        return {};
    }
    return {{"Defaults assumed", assumed}};
}

} // namespace rackwright
