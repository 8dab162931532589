#include "core/io/readings/log_file.h"

#include "core/io/inventory/inventory.h"
#include "core/io/readings/log_layout.h"
#include "core/io/readings/log_subjects.h"
#include "core/io/readings/sample_sums.h"
#include "core/io/tables/cell_values.h"
#include "core/io/tables/vocabulary.h"
#include "core/model/base/format.h"
#include "core/model/base/input_rules.h"

#include <algorithm>

namespace rackwright {
namespace {

class LogReader {
public:
    LogReader(const Workbook& book, const Sheet& sheet, LogLayout layout, LogSubjects& subjects, Log& log)
        : book_(book), sheet_(sheet), layout_(std::move(layout)), subjects_(subjects), log_(log),
          ownName_(book.sheets.size() > 1 ? sheet.name : book.name.substr(0, book.name.rfind('.'))) {}

    void read() {
        std::ranges::for_each(layout_.notes, [this](const std::string& text) { note(text); });
        findConventions();
        for (int row = layout_.firstRow; row < sheet_.rows(); ++row) {
            if (!sheet_.filled(row).empty() && !readRow(row)) {
                skipped_.push_back(std::to_string(row + 1));
            }
        }
        if (!skipped_.empty()) {
            note("With no time or no reading, " +
                 formatCount(static_cast<double>(skipped_.size()), "row is", "rows are") +
                 " left out: " + listed(skipped_, 10));
        }
        for (auto& [key, channels] : samples_) {
            addSeries(key.first, key.second, channels);
        }
        addTotal();
    }

private:
    using Channels = std::map<std::string, Samples>;

    void note(const std::string& text) { log_.notes.push_back(Error{text}.at(book_.name).message); }
    std::string_view textAt(int row, std::optional<int> column) const {
        return column ? sheet_.at(sheet_.originRow(row, *column), *column).text : std::string_view();
    }

    std::optional<Moment> momentAt(int row, bool dayFirst) const {
        if (!layout_.time) {
            return Moment{seconds(row)};
        }
        const Cell time = sheet_.at(row, *layout_.time);
        const std::optional<Moment> whole = readMoment(time, dayFirst);
        if (whole || !layout_.date) {
            return whole;
        }
        const Cell date = sheet_.at(row, *layout_.date);
        if (const std::optional<Moment> day = readMoment(date, dayFirst); day && time.numeric) {
            return Moment{day->time +
                          seconds(std::round(inSeconds(days(readFigure(time).value_or(CellFigure{}).value))))};
        }
        return readMoment({std::string(date.text) + " " + std::string(time.text)}, dayFirst);
    }

    /// The order of day and month, the decimal mark, and the unit of power where none is named.
    void findConventions() {
        std::array<double, 2> wander{};
        std::array<std::optional<Duration>, 2> last;
        bool doubtful = false;
        for (int row = layout_.firstRow; row < sheet_.rows(); row += 1 + sheet_.rows() / 2000) {
            for (const std::size_t order : {0, 1}) {
                if (const std::optional<Moment> moment = momentAt(row, order == 0)) {
                    doubtful = doubtful || moment->orderDoubtful;
                    wander.at(order) += std::abs(inSeconds(moment->time - last.at(order).value_or(moment->time)));
                    last.at(order) = moment->time;
                }
            }
        }
        dayFirst_ = wander[0] <= wander[1];
        if (doubtful && wander[0] == wander[1]) {
            note("Its dates do not show whether the day or the month comes first, and are read day first");
        }
        if (!layout_.time) {
            note("It has no times, so its rows are charted a second apart");
        }
        std::vector<int> columns;
        std::ranges::transform(layout_.values, std::back_inserter(columns), &LogColumn::column);
        mark_ = provenMarkOf(sheet_, layout_.firstRow, sheet_.rows(), columns);
        for (LogColumn& column : layout_.values) {
            if (column.measure == Measure::Power && column.unit.empty()) {
                assumeUnit(column);
            }
        }
    }

    void assumeUnit(LogColumn& column) {
        constexpr double mostKilowatts = 150;
        double highest = 0;
        for (int row = layout_.firstRow; row < std::min(sheet_.rows(), 2000); ++row) {
            const CellFigure figure = readFigure(sheet_.at(row, column.column)).value_or(CellFigure{});
            highest = figure.unit.empty() ? std::max(highest, figure.value) : highest;
        }
        column.unit = column.energy ? "kwh" : highest > mostKilowatts ? "w" : "kw";
        if (highest > 0) {
            note("Column " + columnLetters(column.column) + " names no unit, and is read as " +
                 (column.energy             ? "kWh"
                  : highest > mostKilowatts ? "watts"
                                            : "kW"));
        }
    }

    std::optional<double> valueAt(int row, const LogColumn& column) const {
        const std::optional<CellFigure> figure = readFigure(sheet_.at(row, column.column));
        if (!figure) {
            return std::nullopt;
        }
        const std::string& unit = figure->unit.empty() ? column.unit : figure->unit;
        const bool kilo = unit.starts_with('k');
        // With nothing else to go by, "1,200" is twelve hundred watts, but 1.2 kilowatts.
        const bool grouped = column.measure == Measure::Power && !kilo && figure->value < 100;
        const double value =
            mark_ ? figure->valueWith(*mark_) : figure->value * (figure->doubtfulMark && grouped ? 1000 : 1);
        if (column.measure == Measure::Inlet) {
            const double celsius = unit == "f" ? (value - 32) / 1.8 : value;
            return celsius > -50 && celsius < 120 ? std::optional(celsius) : std::nullopt;
        }
        const double scaled = value * (column.measure == Measure::GpuUse ? 0.01
                                       : kilo                            ? 1e3
                                       : unit.starts_with('m')           ? 1e6
                                                                         : 1);
        const double most = column.energy                       ? 1e14
                            : column.measure == Measure::GpuUse ? 1
                                                                : rules::deviceWatts.most * 100;
        return scaled >= 0 && scaled <= most ? std::optional(scaled) : std::nullopt;
    }

    /// Without an index, GPUs take turns, each moment's rows coming within milliseconds of one another.
    std::string gpuAt(int row, Duration time) {
        const std::string_view id = textAt(row, layout_.gpu);
        turn_ = time - lastTime_ < milliseconds(80) && time >= lastTime_ ? turn_ + 1 : 0;
        lastTime_ = time;
        const std::string_view host = textAt(row, layout_.device ? layout_.device : layout_.subject);
        constexpr int mostInServer = 16;
        turn_ %= mostInServer;
        return std::string(host.empty() ? ownName_ : host) + " · GPU " +
               (id.empty() ? std::to_string(turn_) : std::string(id.substr(id.starts_with("GPU-") ? 4 : 0, 16)));
    }

    std::pair<std::string, std::string> subjectAt(int row, const LogColumn& column) {
        const std::string_view device = textAt(row, layout_.device);
        const std::string_view stated = textAt(row, layout_.subject);
        const bool devicesPart = !stated.empty() && mentionsWord("feed", device);
        std::string name(device.empty() || devicesPart ? stated : device);
        std::string part = column.part;
        if (name.empty()) {
            const bool onlyFeed = std::ranges::all_of(wordsOf(part), isFeedWord) && !subjects_.isRack(part);
            name = onlyFeed ? ownName_ : std::exchange(part, "");
        }
        const auto& [subject, feed] = subjects_.resolve(name);
        const std::string_view channel = textAt(row, layout_.channel);
        if (isWord("total", channel) || isWord("total", part)) {
            return {subject, feed};
        }
        return {subject, feed + part + std::string(channel) + std::string(devicesPart ? device : "")};
    }

    bool readRow(int row) {
        const std::optional<Moment> moment = momentAt(row, dayFirst_);
        if (!moment) {
            return false;
        }
        const std::string gpu = layout_.ofGpus() ? gpuAt(row, moment->time) : "";
        bool used = false;
        for (const LogColumn& column : layout_.values) {
            if (const std::optional<double> value = valueAt(row, column)) {
                const auto [subject, channel] = gpu.empty() ? subjectAt(row, column) : std::pair(gpu, std::string());
                samples_[{column.measure, subject}][channel].push_back({moment->time, *value});
                used = true;
            }
        }
        return used;
    }

    void addSeries(Measure measure, const std::string& subject, Channels& channels) {
        const bool energy = measure == Measure::Power && std::ranges::any_of(layout_.values, &LogColumn::energy);
        // A total that the log gives is not added to its own parts.
        if (measure == Measure::Power && channels.contains("")) {
            std::erase_if(channels, [](const auto& channel) { return !channel.first.empty(); });
        }
        std::vector<const Samples*> parts;
        Samples all;
        for (auto& [channel, samples] : channels) {
            std::ranges::stable_sort(samples, {}, &Sample::time);
            samples = energy ? powerFromEnergy(samples) : std::move(samples);
            parts.push_back(&samples);
            all.insert(all.end(), samples.begin(), samples.end());
        }
        if (measure == Measure::Power) {
            all = sumOf(parts);
        }
        std::ranges::stable_sort(all, {}, &Sample::time);
        if (all.empty()) {
            return;
        }
        log_.series.push_back(
            summarised({.subject = subject, .measure = measure, .source = book_.name, .fromCounter = energy}, all));
        if (measure == Measure::Power && !mentionsWord("total", subject)) {
            (subjects_.isDevice(subject) ? ofDevices_ : ofRacks_).push_back(std::move(all));
        }
    }

    /// A rack's reading already holds those of its devices.
    void addTotal() {
        std::vector<const Samples*> parts;
        std::ranges::transform(ofRacks_.empty() ? ofDevices_ : ofRacks_, std::back_inserter(parts),
                               [](const Samples& part) { return &part; });
        if (parts.size() > 1) {
            const bool energy = std::ranges::any_of(layout_.values, &LogColumn::energy);
            log_.series.push_back(summarised({.source = book_.name, .fromCounter = energy}, sumOf(parts)));
        }
    }

    const Workbook& book_;
    const Sheet& sheet_;
    LogLayout layout_;
    LogSubjects& subjects_;
    Log& log_;
    std::string ownName_;
    bool dayFirst_ = true;
    std::optional<DecimalMark> mark_;
    Duration lastTime_;
    int turn_ = 0;
    std::vector<std::string> skipped_;
    std::map<std::pair<Measure, std::string>, Channels> samples_;
    std::vector<Samples> ofRacks_;
    std::vector<Samples> ofDevices_;
};

} // namespace

Result<Log> readLog(const Workbook& book, const Plan& plan) {
    Log log;
    LogSubjects subjects(plan.baseline);
    bool headed = false;
    for (const Sheet& sheet : book.sheets) {
        if (std::optional<LogLayout> layout = sheet.hidden ? std::nullopt : findLogLayout(sheet)) {
            headed = true;
            LogReader(book, sheet, std::move(*layout), subjects, log).read();
        }
    }
    if (log.series.empty()) {
        return fail(
            Error{headed ? "no row has both a time and a reading that can be read; an energy counter needs two"
                         : "this is not a log of readings: it needs a column of times, and one of power, energy or "
                           "inlet temperature, or else nvidia-smi's power.draw or utilization.gpu with their units"}
                .at(book.name));
    }
    return log;
}

Result<Log> readLogs(const std::vector<Workbook>& books, const Plan& plan) {
    Log all;
    for (const Workbook& book : books) {
        Result<Log> log = readLog(book, plan);
        if (!log) {
            return log;
        }
        std::ranges::move(log->series, std::back_inserter(all.series));
        std::ranges::move(log->notes, std::back_inserter(all.notes));
    }
    return all;
}

Result<Log> readLogFiles(const std::vector<std::string>& paths, const Plan& plan) {
    return inventory::readWorkbooks(paths).and_then([&](const auto& books) { return readLogs(*books, plan); });
}

} // namespace rackwright
