#include "core/api/results.h"

#include <nlohmann/json.hpp>

namespace rackwright::v1 {
namespace {

using Json = nlohmann::json;

template <class Value>
std::optional<Value> known(const Json& object, const char* key) {
    return object.at(key).is_null() ? std::nullopt : std::optional(object.at(key).get<Value>());
}

std::string text(const Json& object, const char* key) {
    return known<std::string>(object, key).value_or("");
}

Verdict verdictOf(const std::string& key) {
    return key == "ready" ? Verdict::Ready : key == "conditional" ? Verdict::Conditional : Verdict::NotReady;
}

Severity severityOf(const std::string& key) {
    return key == "error" ? Severity::Error : key == "warning" ? Severity::Warning : Severity::NotAssessed;
}

} // namespace

Check checkFrom(std::string json) {
    const Json result = Json::parse(json);
    const Json& totals = result.at("totals");
    Check check{.verdict = verdictOf(text(result, "verdict")),
                .racks = totals.at("racks"),
                .devices = totals.at("devices"),
                .accelerators = totals.at("accelerators"),
                .itKw = totals.at("it_kw"),
                .airKw = totals.at("air_kw"),
                .liquidKw = totals.at("liquid_kw"),
                .unknownLoads = totals.at("unknown_loads"),
                .json = std::move(json)};
    for (const Json& found : result.at("findings")) {
        check.findings.push_back({text(found, "rule"), severityOf(text(found, "severity")), text(found, "subject"),
                                  text(found, "message"), known<double>(found, "required"),
                                  known<double>(found, "available"), text(found, "unit"), found.at("waived")});
    }
    return check;
}

Match matchFrom(std::string json) {
    const Json result = Json::parse(json);
    Match match{.json = std::move(json)};
    for (const Json& workload : result.at("workloads")) {
        Ranking& ranking = match.workloads.emplace_back(Ranking{.workload = text(workload, "name")});
        for (const Json& entry : workload.at("candidates")) {
            ranking.candidates.push_back({text(entry, "system"), text(entry, "accelerator"), entry.at("feasible"),
                                          text(entry, "reason"), known<int>(entry, "servers"),
                                          known<int>(entry, "gpus"), known<double>(entry, "score")});
        }
    }
    return match;
}

Fit fitFrom(std::string json) {
    const Json result = Json::parse(json);
    return {result.at("count"), text(result, "limit"), text(result, "reason"), std::move(json)};
}

Cost costFrom(std::string json) {
    const Json result = Json::parse(json);
    return {.currency = text(result, "currency"),
            .capex = known<double>(result, "capex"),
            .energy = known<double>(result, "energy"),
            .total = known<double>(result, "total"),
            .perGpuHour = known<double>(result, "per_gpu_hour"),
            .incomplete = result.at("incomplete"),
            .json = std::move(json)};
}

} // namespace rackwright::v1
