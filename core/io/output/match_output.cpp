#include "core/io/output/match_output.h"

#include "core/io/output/text_table.h"
#include "core/model/base/format.h"
#include "core/model/workload_benchmarks.h"
#include "core/planner/matrix/matrix_ratings.h"
#include "core/planner/matrix/matrix_words.h"

#include <nlohmann/json.hpp>

namespace rackwright {
namespace {

using Json = nlohmann::ordered_json;

template <class Value, class Convert>
Json orNull(const std::optional<Value>& value, Convert convert) {
    return value ? Json(convert(*value)) : Json();
}

template <class Value>
Json orNull(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json perCriterion(const PerCriterion& numbers) {
    Json json = Json::object();
    for (const Named<Criterion>& criterion : namesOf<Criterion>) {
        json[std::string(keyOf(criterion.value))] = numbers[criterion.value];
    }
    return json;
}

void addSizing(Json& json, const Workload& workload, const Sizing& sizing) {
    Json range = {{"servers", {sizing.fewestServers, orNull(sizing.mostServers)}}};
    const auto addTime = [&](const char* key, const std::optional<Ranged<Duration>>& time,
                             double (*convert)(Duration)) {
        if (time) {
            json[key] = convert(time->value);
            range[key] = {convert(time->low), convert(time->high)};
        }
    };
    json["basis"] = keyOf(sizing.source);
    json["layout"] = sizing.layout;
    json["precision"] = sizing.precision;
    json["binds"] = sizing.binding.empty() ? Json() : Json(sizing.binding);
    json["spares"] = sizing.spares;
    json["gpus_at_work"] = sizing.gpusAtWork();
    json["spans_servers"] = sizing.spansServers;
    json["mig_slices"] = orNull(sizing.migSlices);
    if (sizing.rate) {
        const std::string key(rateKey(workload.kind));
        json[key] = sizing.rate->value;
        range[key] = {sizing.rate->low, sizing.rate->high};
    }
    addTime("tpot_ms", sizing.timePerToken, inMilliseconds);
    addTime("ttft_ms", sizing.timeToFirstToken, inMilliseconds);
    addTime("image_s", sizing.timePerImage, inSeconds);
    addTime("days", sizing.jobTime, inDays);
    json["range"] = std::move(range);
    json["memory_gib"] = Json::object();
    for (const MemoryPart& part : sizing.memory) {
        json["memory_gib"][normalisedKey(part.label, '_')] = inGibibytes(part.size);
    }
    json["warnings"] = sizing.warnings;
}

Json toJson(const Workload& workload, const Candidate& candidate) {
    const bool sized = candidate.sizing.has_value();
    Json json = {{"system", candidate.system},
                 {"accelerator", candidate.accelerator},
                 {"feasible", candidate.feasible},
                 {"reason", candidate.feasible ? Json() : Json(candidate.reason)},
                 {"servers", sized ? Json(candidate.servers) : Json()},
                 {"gpus", sized ? Json(candidate.gpus) : Json()},
                 {"score", candidate.feasible ? Json(candidate.score) : Json()},
                 {"name", candidate.name},
                 {"standing", keyOf(candidate.standing)},
                 {"kw", orNull(candidate.power, inKilowatts)},
                 {"racks", orNull(candidate.racks)},
                 {"price_usd", orNull(candidate.price, inWholeUnits)},
                 {"cost_usd", orNull(candidate.cost, inWholeUnits)},
                 {"rent_usd", orNull(candidate.rent, inWholeUnits)},
                 {"lead_time_weeks", orNull(candidate.leadTimeWeeks)}};
    if (sized) {
        addSizing(json, workload, *candidate.sizing);
        json["risk_factor"] = riskFactorOf(candidate);
        json["switches"] = candidate.switches;
        json["ratings"] = perCriterion(candidate.ratings);
    }
    return json;
}

Json toJson(const Matrix& matrix) {
    Json assumed = Json::object();
    for (const InputSpec* spec : inputsOf(matrix.workload.kind)) {
        if (!spec->assumed.empty() && !isStated(matrix.workload, spec->input)) {
            const bool numeric = spec->type == InputType::Number;
            assumed[std::string(spec->key)] =
                numeric ? orNull(numberOf(matrix.workload, spec->input)) : Json(spec->assumed);
        }
    }
    Json candidates = Json::array();
    for (const Candidate& candidate : matrix.candidates) {
        candidates.push_back(toJson(matrix.workload, candidate));
    }
    const auto flipToJson = [](const Flip& flip) {
        return Json{{"criterion", keyOf(flip.criterion)}, {"share", flip.share}, {"system", flip.challenger->system}};
    };
    return {{"name", matrix.workload.name},
            {"kind", keyOf(matrix.workload.kind)},
            {"summary", matrix.summary},
            {"headline", headlineOf(matrix)},
            {"assumed", std::move(assumed)},
            {"weights", perCriterion(matrix.weights.shares())},
            {"flip", orNull(nearestFlip(matrix), flipToJson)},
            {"notes", matrix.notes},
            {"candidates", std::move(candidates)}};
}

std::string rankedTable(const Matrix& matrix) {
    std::vector<std::vector<std::string>> rows{{"System", "Accelerators", "Layout", "Score", "Servers", "GPUs",
                                                speedHeading(matrix.workload), "Range", "Power", "Racks", "Price",
                                                costHeading(matrix)}};
    const auto dollars = [](const std::optional<Money>& amount) {
        return amount ? formatScaledDollars(*amount) : "unknown";
    };
    for (const Candidate& candidate : matrix.candidates) {
        if (candidate.feasible) {
            const Stacked speed = speedOf(matrix.workload, candidate);
            rows.push_back({candidate.system, candidate.contents, candidate.sizing->layout,
                            formatNumber(candidate.score), formatNumber(candidate.servers),
                            formatNumber(candidate.gpus), speed.figure, speed.detail,
                            candidate.power ? formatKilowatts(*candidate.power) : "unknown",
                            candidate.racks ? formatNumber(*candidate.racks) : "unknown", dollars(candidate.price),
                            dollars(candidate.cost)});
        }
    }
    return rows.size() > 1 ? "\n" + textTable(rows, "lllrrrrrrrrr") : "";
}

std::string ruledOutTable(const Matrix& matrix) {
    std::vector<std::vector<std::string>> rows;
    for (const Candidate& candidate : matrix.candidates) {
        if (!candidate.feasible) {
            rows.push_back({candidate.system, candidate.reason + "."});
        }
    }
    return rows.empty() ? "" : "\nRuled out\n" + textTable(rows);
}

std::string workingTable(const Matrix& matrix) {
    const Candidate* best = bestAvailable(matrix);
    if (best == nullptr) {
        return {};
    }
    std::vector<std::vector<std::string>> rows;
    for (const Working& part : {explainCount(matrix.workload, *best->sizing), explainResult(*best->sizing),
                                explainAssumptions(matrix.workload)}) {
        for (const Step& step : part) {
            rows.push_back({step.label, step.value});
        }
    }
    for (const std::string& warning : best->sizing->warnings) {
        rows.push_back({"Warning", warning});
    }
    return "\nWorking for " + best->name + "\n" + textTable(rows);
}

} // namespace

std::string matchToJson(const std::vector<Matrix>& matrices) {
    Json workloads = Json::array();
    for (const Matrix& matrix : matrices) {
        workloads.push_back(toJson(matrix));
    }
    return Json{{"workloads", std::move(workloads)}}.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string matchToText(const std::vector<Matrix>& matrices) {
    std::string text = matrices.empty() ? "There are no workloads to match.\n" : "";
    for (const Matrix& matrix : matrices) {
        text += (text.empty() ? "" : "\n") + matrix.workload.name + ": " + matrix.summary + "\n";
        text += headlineOf(matrix) + ". " + caveatOf(matrix) + "\n";
        for (const std::string& note : matrix.notes) {
            text += note + "\n";
        }
        text +=
            workingTable(matrix) + rankedTable(matrix) + ruledOutTable(matrix) + "\n" + matrix.terms.statement + "\n";
    }
    return text;
}

} // namespace rackwright
