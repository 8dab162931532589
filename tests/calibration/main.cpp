// rackwright-calibrate: fits catalog/calibration/constants.json to published measurements, and reports the errors.

#include "core/files/safe_write.h"
#include "tests/calibration/plot.h"
#include "ui/render/fonts.h"
#include "ui/render/pictures.h"

#include <QDir>
#include <QGuiApplication>
#include <fmt/core.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <set>

namespace rackwright::fitting {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* usage = "usage: rackwright-calibrate MEASUREMENTS CHECKOUT [--write] [--rows] [--quick]\n"
                              "  --write    rewrite the constants and the plot in CHECKOUT\n"
                              "  --rows     list every row with its estimates, in sample and left out\n"
                              "  --quick    leave nothing out, so that every error is in sample\n";

struct Options {
    QString measurements;
    QDir checkout;
    bool write = false;
    bool rows = false;
    bool quick = false;
};

struct Metric {
    std::string key;
    /// The name of its range, if it has one.
    std::string spread;
};

double rounded(double value) {
    return std::stod(fmt::format("{:.3g}", value));
}

/// The fitted constants whose names start with `prefix`, or with none all those outside imaging and power.
std::vector<Unknown> unknownsOf(const Json& constants, std::string_view prefix) {
    std::vector<Unknown> unknowns;
    for (const Json& constant : constants) {
        const std::string name = constant.at("name");
        const bool separate = name.starts_with("imaging.") || name.starts_with("power.");
        if (constant.contains("prior") && (prefix.empty() ? !separate : name.starts_with(prefix))) {
            unknowns.push_back({name, constant.at("prior"), constant.at("doubt"), constant.value("most", HUGE_VAL)});
        }
    }
    return unknowns;
}

void listRows(const Outcomes& outcomes, const Calibration& calibration) {
    for (const Outcome& outcome : outcomes) {
        const Sample& sample = *outcome.sample;
        fmt::print("row\t{}\t{}\t{}\t{}\t{}\t{:.5g}\t{:.5g}\t{}\n", sample.metric, sample.source, sample.model,
                   sample.accelerator, sample.measured, sample.estimate(calibration), outcome.estimate,
                   sample.settings);
    }
}

/// Fits some of the constants, and sets their metrics' ranges from the errors on groups that were left out.
Fits calibrate(Calibration& calibration, const Samples& samples, const Grouping& groupOf,
               const std::vector<Unknown>& unknowns, const std::vector<Metric>& metrics, const Options& options) {
    calibration = fit(samples, unknowns, calibration);
    for (const Unknown& unknown : unknowns) {
        double& value = *constantNamed(calibration, unknown.name);
        value = rounded(value);
    }
    Fits fits = options.quick ? Fits() : fitsWithout(groupOf, samples, unknowns, calibration);
    for (const Sample& sample : samples) {
        fits.try_emplace(groupOf(sample), calibration);
    }
    const Outcomes seen = outcomesOf(samples, calibration);
    const Outcomes unseen = outcomesOf(samples, fits, groupOf);
    for (const Metric& metric : metrics) {
        const Errors inSample(seen, metric.key);
        const Errors leftOut(unseen, metric.key);
        fmt::print("{:32}{:6}{:10.1f}%{:9.1f}%{:8.1f}%", metric.key, inSample.rows(), 100 * inSample.quantile(0.5),
                   100 * leftOut.quantile(0.5), 100 * leftOut.quantile(0.9));
        if (!metric.spread.empty()) {
            Spread spread = leftOut.spread(metric.key.ends_with("_ms"));
            // Leaving out a large publisher can tilt every estimate to the safe side, which the whole fit does not.
            spread.margin = std::max(spread.margin, inSample.spread(metric.key.ends_with("_ms")).margin);
            for (const auto& [name, value] :
                 {std::pair(".below", spread.below), {".above", spread.above}, {".margin", spread.margin}}) {
                *constantNamed(calibration, metric.spread + name) = rounded(value);
                for (auto& [group, without] : fits) {
                    *constantNamed(without, metric.spread + name) = rounded(value);
                }
            }
            fmt::print("   -{:.0f}% to +{:.0f}%, holding {:.0f}% in sample; margin {:.0f}%", 100 - 100 / spread.below,
                       100 * spread.above - 100, 100 * inSample.covered(spread), 100 * spread.margin - 100);
        }
        fmt::print("\n");
    }
    if (options.rows) {
        listRows(unseen, calibration);
    }
    return fits;
}

std::vector<Metric> speedMetrics() {
    std::vector<Metric> metrics;
    for (const std::string group : {"typical", "tuned", "speculative", "separate", "random"}) {
        for (const auto& [metric, spread] : {std::pair(" output_tokens_per_s", ".outputRate"),
                                             {" tpot_ms", ".tokenTime"},
                                             {" ttft_ms", ".firstTokenTime"}}) {
            metrics.push_back({group + metric, group.starts_with('t') ? group + spread : ""});
        }
    }
    metrics.insert(metrics.end(),
                   {{"ttft percentiles"}, {"tpot percentiles"}, {"tokens_per_s_per_gpu", "trainingRate"}});
    return metrics;
}

/// The margin on the time per token is the least at which three counts in four were enough, with their publisher left
/// out and with it in. Sizing is cautious in other ways too, so it is less than the times alone would ask for.
void settleMargins(Calibration& calibration, Fits& fits, const Samples& capacities) {
    for (const auto& [metric, spreads] :
         {std::pair("typical requests", &Calibration::typical), {"tuned requests", &Calibration::tuned}}) {
        for (int percent = 0; percent <= 100; ++percent) {
            (calibration.*spreads).tokenTime.margin = rounded(1 + percent / 100.0);
            for (auto& [group, without] : fits) {
                (without.*spreads).tokenTime.margin = (calibration.*spreads).tokenTime.margin;
            }
            const auto enough = [&](const Outcomes& outcomes) {
                return Errors(outcomes, metric).ratioAt(usualConfidence) <= 1;
            };
            if (enough(outcomesOf(capacities, calibration)) &&
                enough(outcomesOf(capacities, fits, &Sample::publisher))) {
                break;
            }
        }
        fmt::print("{}: a margin of {:.0f}% on the time per token\n", metric,
                   100 * (calibration.*spreads).tokenTime.margin - 100);
    }
}

void reportCounts(const char* how, const Outcomes& outcomes) {
    for (const char* metric : {"typical requests", "tuned requests"}) {
        const Errors errors(outcomes, metric);
        fmt::print("{}, {}: GPUs bought over needed {:.2f}; more than 10% short in {:.0f}%\n", metric, how,
                   1 / errors.ratioAt(0.5), 100 - 100 * errors.covered({1 / 0.9, HUGE_VAL}));
    }
}

/// Reports on measurements that nothing was fitted to.
void check(const Calibration& calibration, const Samples& samples, std::initializer_list<std::string_view> metrics,
           const Options& options) {
    const Outcomes outcomes = outcomesOf(samples, calibration);
    for (const std::string_view metric : metrics) {
        const Errors errors(outcomes, metric);
        fmt::print("{:32}{:6}{:>11}{:9.1f}%{:8.1f}%\n", metric, errors.rows(), "not fitted", 100 * errors.quantile(0.5),
                   100 * errors.quantile(0.9));
    }
    if (options.rows) {
        listRows(outcomes, calibration);
    }
}

double meanErrorOf(Outcomes outcomes, std::string_view source) {
    std::erase_if(outcomes, [&](const Outcome& outcome) { return outcome.sample->source != source; });
    double sum = 0;
    for (const Outcome& outcome : outcomes) {
        sum += std::abs(outcome.ratio() - 1);
    }
    return sum / static_cast<double>(outcomes.size());
}

void writeFile(const QString& path, const Result<std::string>& text) {
    const Result<void> written = text.and_then([&](const std::string& bytes) { return writeWholeFile(path, bytes); });
    if (!written) {
        throw std::runtime_error(written.error().message);
    }
}

/// One constant a line, so that a refit reads well as a diff.
std::string textOf(Json constants, Calibration calibration, const Samples& samples) {
    std::string lines;
    for (Json& constant : constants) {
        constant["value"] = *constantNamed(calibration, constant.at("name").get<std::string>());
        lines += (lines.empty() ? "    " : ",\n    ") + constant.dump();
    }
    std::set<std::string> kinds;
    for (const Sample& sample : samples) {
        kinds.insert('"' + sample.kind + '"');
    }
    kinds.erase(R"("")");
    return fmt::format("{{\n  \"constants\": [\n{}\n  ],\n  \"measured\": [\n    {}\n  ]\n}}\n", lines,
                       fmt::join(kinds, ",\n    "));
}

void run(const Options& options) {
    const QString constantsPath = options.checkout.filePath("catalog/calibration/constants.json");
    std::ifstream file(constantsPath.toStdString());
    if (!file) {
        throw std::runtime_error(constantsPath.toStdString() + ": cannot be read");
    }
    const Json constants = Json::parse(file).at("constants");
    const QString& folder = options.measurements;
    Samples speeds = speedSamples(folder);
    std::ranges::move(methodSamples(folder), std::back_inserter(speeds));
    Calibration calibration = builtInCalibration();
    fmt::print("{:32}{:>6}{:>11}{:>10}{:>9}   {}\n", "Median error", "rows", "in sample", "left out", "its p90",
               "range");
    Fits fits = calibrate(calibration, speeds, &Sample::publisher, unknownsOf(constants, ""), speedMetrics(), options);
    const Outcomes unseen = outcomesOf(speeds, fits, &Sample::publisher);
    // These tables have one or two publishers, so pairs of model and accelerator are left out instead.
    calibrate(calibration, imagingSamples(folder), &Sample::pair, unknownsOf(constants, "imaging."),
              {{"images_per_s", "imageRate"}}, options);
    calibrate(calibration, powerSamples(folder), &Sample::pair, unknownsOf(constants, "power."), {{"serving_watts"}},
              options);
    check(calibration, cacheSamples(folder), {"kv_gib"}, options);
    check(calibration, powerTableSpeedSamples(folder), {"chat_tokens_per_s"}, options);
    check(calibration, memorySamples(folder), {"training_memory", "kv_cache_tokens"}, options);
    const Samples capacities = capacitySamples(folder);
    settleMargins(calibration, fits, capacities);
    reportCounts("in sample", outcomesOf(capacities, calibration));
    reportCounts("left out", outcomesOf(capacities, fits, &Sample::publisher));
    if (options.rows) {
        listRows(outcomesOf(capacities, fits, &Sample::publisher), calibration);
    }
    fmt::print("Mean error on the korthikanti rows: {:.2f}% in sample, {:.2f}% left out\n",
               100 * meanErrorOf(outcomesOf(speeds, calibration), "korthikanti"),
               100 * meanErrorOf(unseen, "korthikanti"));

    fmt::print("Of {} speed rows, {} are scored but not fitted to, and {} ran though we say that they do not fit\n",
               speeds.size(), std::ranges::count(speeds, false, &Sample::trusted),
               std::ranges::count(speeds, false, &Sample::fits));

    if (options.write) {
        const auto panels = std::to_array<Panel>({{"typical output_tokens_per_s", "Typical tokens/s"},
                                                  {"typical tpot_ms", "Typical ms a token"},
                                                  {"tuned output_tokens_per_s", "Tuned tokens/s"},
                                                  {"tuned tpot_ms", "Tuned ms a token"},
                                                  {"typical ttft_ms", "Typical first token, ms"},
                                                  {"tokens_per_s_per_gpu", "Training tokens/s a GPU"}});
        writeFile(constantsPath, textOf(constants, calibration, speeds));
        writeFile(options.checkout.filePath("docs/images/estimates.png"),
                  encodePng(plotOf(unseen, panels), "Estimated against measured"));
    }
}

std::optional<Options> optionsOf(QStringList words) {
    Options options;
    options.write = words.removeAll("--write") > 0;
    options.rows = words.removeAll("--rows") > 0;
    options.quick = words.removeAll("--quick") > 0;
    if (words.size() != 2 || (options.quick && options.write)) {
        return std::nullopt;
    }
    options.measurements = words[0];
    options.checkout = words[1];
    return options;
}

} // namespace
} // namespace rackwright::fitting

int main(int count, char** words) {
    using namespace rackwright::fitting;
    rackwright::chooseWindowlessPlatform();
    const QGuiApplication application(count, words);
    const std::optional<Options> options = optionsOf(QStringList(words + 1, words + count));
    if (!options) {
        fmt::print(stderr, "{}", usage);
        return 2;
    }
    try {
        run(*options);
    } catch (const std::exception& error) {
        fmt::print(stderr, "rackwright-calibrate: {}\n", error.what());
        return 2;
    }
    return 0;
}
