// rackwright-calibrate: fits catalog/calibration/constants.json to published measurements, and reports the errors.

#include "core/io/safe_write.h"
#include "tests/calibration/plot.h"

#include <QDir>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <fstream>

namespace rackwright::fitting {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* usage = "usage: rackwright-calibrate MEASUREMENTS CHECKOUT [--write] [--rows] [--folds N]\n"
                              "  --write    rewrite the constants and the plot in CHECKOUT\n"
                              "  --rows     list every row with its estimates, in sample and left out\n"
                              "  --folds N  leave out pairs in N groups rather than one by one, which is quicker\n";

struct Options {
    QString measurements;
    QDir checkout;
    bool write = false;
    bool rows = false;
    std::size_t folds = SIZE_MAX;
};

struct Metric {
    std::string_view key;
    /// Its range, if it has one.
    Spread Calibration::* spread = nullptr;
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

/// Fits some of the constants, sets their metrics' ranges from the errors on unseen pairs, and returns those.
Outcomes calibrate(Calibration& calibration, const Samples& samples, const std::vector<Unknown>& unknowns,
                   std::initializer_list<Metric> metrics, const Options& options) {
    calibration = fit(samples, unknowns, calibration);
    for (const Unknown& unknown : unknowns) {
        double& value = *constantNamed(calibration, unknown.name);
        value = rounded(value);
    }
    Outcomes unseen = leavingPairsOut(samples, unknowns, calibration, options.folds);
    for (const Metric& metric : metrics) {
        const Errors inSample(outcomesOf(samples, calibration), metric.key);
        const Errors leftOut(unseen, metric.key);
        fmt::print("{:22}{:6}{:10.1f}%{:9.1f}%{:8.1f}%", metric.key, inSample.rows(), 100 * inSample.quantile(0.5),
                   100 * leftOut.quantile(0.5), 100 * leftOut.quantile(0.9));
        if (metric.spread != nullptr) {
            Spread& spread = calibration.*metric.spread;
            spread = {rounded(leftOut.spread().below), rounded(leftOut.spread().above)};
            fmt::print("   -{:.0f}% to +{:.0f}%, holding {:.0f}% in sample", 100 - 100 / spread.below,
                       100 * spread.above - 100, 100 * inSample.covered(spread));
        }
        fmt::print("\n");
    }
    if (options.rows) {
        listRows(unseen, calibration);
    }
    return unseen;
}

/// Reports on measurements that nothing was fitted to.
void check(const Calibration& calibration, const Samples& samples, std::initializer_list<std::string_view> metrics,
           const Options& options) {
    const Outcomes outcomes = outcomesOf(samples, calibration);
    for (const std::string_view metric : metrics) {
        const Errors errors(outcomes, metric);
        fmt::print("{:22}{:6}{:>11}{:9.1f}%{:8.1f}%\n", metric, errors.rows(), "not fitted", 100 * errors.quantile(0.5),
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

void writeFile(const QString& path, const std::string& text) {
    const Result<void> written = replaceFile(path, [&](const QString& scratch) -> Result<void> {
        std::ofstream file(scratch.toStdString());
        return file << text << std::flush ? Result<void>() : fail("cannot be written");
    });
    if (!written) {
        throw std::runtime_error(written.error().message);
    }
}

/// One constant a line, so that a refit reads well as a diff.
std::string textOf(Json constants, Calibration calibration) {
    std::string lines;
    for (Json& constant : constants) {
        constant["value"] = *constantNamed(calibration, constant.at("name").get<std::string>());
        lines += (lines.empty() ? "    " : ",\n    ") + constant.dump();
    }
    return "{\n  \"constants\": [\n" + lines + "\n  ]\n}\n";
}

void run(const Options& options) {
    const QString constantsPath = options.checkout.filePath("catalog/calibration/constants.json");
    std::ifstream file(constantsPath.toStdString());
    if (!file) {
        throw std::runtime_error(constantsPath.toStdString() + ": cannot be read");
    }
    const Json constants = Json::parse(file).at("constants");
    const QString& folder = options.measurements;
    const Samples speeds = speedSamples(folder);
    Calibration calibration = builtInCalibration();

    fmt::print("{:22}{:>6}{:>11}{:>10}{:>9}   {}\n", "Median error", "rows", "in sample", "left out", "its p90",
               "range");
    const Outcomes unseen = calibrate(calibration, speeds, unknownsOf(constants, ""),
                                      {{"output_tokens_per_s", &Calibration::outputRate},
                                       {"tpot_ms", &Calibration::tokenTime},
                                       {"ttft_ms", &Calibration::firstTokenTime},
                                       {"tokens_per_s_per_gpu", &Calibration::trainingRate}},
                                      options);
    calibrate(calibration, imagingSamples(folder), unknownsOf(constants, "imaging."),
              {{"images_per_s", &Calibration::imageRate}}, options);
    calibrate(calibration, powerSamples(folder), unknownsOf(constants, "power."), {{"serving_watts"}}, options);
    check(calibration, powerTableSpeedSamples(folder), {"chat_tokens_per_s"}, options);
    check(calibration, memorySamples(folder), {"training_memory", "kv_cache_tokens"}, options);
    fmt::print("Mean error on the korthikanti rows: {:.2f}% in sample, {:.2f}% left out\n",
               100 * meanErrorOf(outcomesOf(speeds, calibration), "korthikanti"),
               100 * meanErrorOf(unseen, "korthikanti"));

    fmt::print("Of {} speed rows, {} are scored but not fitted to, and {} ran though we say that they do not fit\n",
               speeds.size(), std::ranges::count(speeds, false, &Sample::trusted),
               std::ranges::count(speeds, false, &Sample::fits));

    if (options.write) {
        const auto panels = std::to_array<Panel>({{"output_tokens_per_s", "Output tokens/s"},
                                                  {"tpot_ms", "Time per token, ms"},
                                                  {"ttft_ms", "Time to first token, ms"},
                                                  {"tokens_per_s_per_gpu", "Training tokens/s a GPU"}});
        writeFile(constantsPath, textOf(constants, calibration));
        writeFile(options.checkout.filePath("docs/estimates.svg"), plotOf(unseen, panels));
    }
}

std::optional<Options> optionsOf(QStringList words) {
    Options options;
    options.write = words.removeAll("--write") > 0;
    options.rows = words.removeAll("--rows") > 0;
    if (const qsizetype at = words.indexOf("--folds"); at >= 0 && at + 1 < words.size()) {
        options.folds = words[at + 1].toUInt();
        words.remove(at, 2);
    }
    if (words.size() != 2 || options.folds < 2) {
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
