#include "core/import/readings/log_file.h"

#include "core/base/format.h"
#include "core/import/readings/gathering.h"
#include "core/import/readings/log_layout.h"
#include "core/import/readings/log_subjects.h"
#include "core/import/readings/sample_sums.h"
#include "core/plan/bounds.h"
#include "core/records/readings_review.h"
#include "core/sheets/cell_values.h"
#include "core/sheets/vocabulary.h"
#include "core/sheets/workbook_file.h"

#include <algorithm>

namespace rackwright {
namespace {

/// "L1" and "Outlet 7" are parts of one feed.
bool namesPhase(std::string_view label) {
    const std::vector<std::string> words = wordsOf(label);
    const auto is = [](std::string_view list) {
        return
            [list](const std::string& word) { return isWord(list, word.substr(0, word.find_first_of("0123456789"))); };
    };
    return std::ranges::any_of(words, is("phase")) && std::ranges::none_of(words, is("path"));
}

class LogReader {
public:
    LogReader(const Workbook& book, const Sheet& sheet, LogLayout layout, LogSubjects& subjects, Log& log,
              Streams& streams)
        : book_(book), sheet_(sheet), layout_(std::move(layout)), subjects_(subjects), log_(log), streams_(streams),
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
            note("With no time, or no reading of power or inlet air,  " +
                 formatCount(static_cast<double>(skipped_.size()), "row is", "rows are") +
                 " left out: " + listed(skipped_, 10));
        }
        const std::vector<std::string> unused = layout_.unused();
        log_.accounts.push_back(book_.name + (book_.sheets.size() > 1 ? ", sheet " + sheet_.name : "") + ": " +
                                (layout_.source != nullptr ? layout_.source->name + "; " : "") + book_.form + "." +
                                (unused.empty() ? "" : " Not used: " + listed(unused, 12) + "."));
    }

private:
    using Names = std::array<std::string_view, 6>;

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
        assumeUnits();
    }

    /// The columns of a log that name no unit share one.
    void assumeUnits() {
        constexpr double mostKilowatts = 150;
        std::vector<LogColumn*> bare;
        std::vector<std::string> letters;
        double highest = 0;
        for (LogColumn& column : layout_.values) {
            if (column.measure == Measure::Power && column.unit.empty()) {
                bare.push_back(&column);
                letters.push_back(columnLetters(column.column));
            }
        }
        for (const LogColumn* column : bare) {
            for (int row = layout_.firstRow; row < std::min(sheet_.rows(), 2000); ++row) {
                const CellFigure figure = readFigure(sheet_.at(row, column->column)).value_or(CellFigure{});
                const std::optional<LogColumn> meant = asRowSays(row, *column);
                highest = figure.unit.empty() && meant && meant->unit.empty() && meant->measure == Measure::Power
                              ? std::max(highest, figure.value)
                              : highest;
            }
        }
        for (LogColumn* column : bare) {
            column->unit = column->energy ? "kwh" : highest > mostKilowatts ? "w" : "kw";
        }
        if (highest > 0) {
            note((bare.size() == 1 ? "Column " + letters.front() + " names no unit, and is read as "
                                   : "Columns " + listed(letters, 6) + " name no unit, and are read as ") +
                 (bare.front()->energy      ? "kWh"
                  : highest > mostKilowatts ? "watts"
                                            : "kW"));
        }
    }

    /// In a log with one column of values, each row may name its own measure and unit. None for any other measure.
    std::optional<LogColumn> asRowSays(int row, LogColumn column) const {
        const std::string metric = withSpacedWords(textAt(row, layout_.metric));
        const std::string_view written = textAt(row, layout_.unit);
        if (layout_.values.size() > 1 || layout_.ofGpus() || (metric.empty() && written.empty())) {
            return column;
        }
        const std::string unit = written.empty() ? unitOfHeading(metric) : unitSymbol(written);
        column.unit = unit.empty() ? column.unit : unit;
        column.energy = unit.ends_with("wh");
        if (unit == "c" || unit == "f" || mentionsWord("temperature", metric)) {
            column.measure = Measure::Inlet;
            return mentionsWord("not-an-inlet", metric) ? std::nullopt : std::optional(column);
        }
        const bool ofPower =
            unit.empty() ? written.empty() && mentionsWord("power", metric) : unit.ends_with('w') || column.energy;
        // A counter beside a power is the same load again.
        return ofPower && !mentionsWord("not-a-reading", metric) && !(column.energy && layout_.metric)
                   ? std::optional(column)
                   : std::nullopt;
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
        const double large = unit.starts_with('m') ? 1e6 : 1;
        const double multiple = kilo ? 1e3 : large;
        const double scaled = value * (column.measure == Measure::GpuUse ? 0.01 : multiple);
        const double most = column.energy                       ? 1e14
                            : column.measure == Measure::GpuUse ? 1
                                                                : bounds::deviceWatts.most * 100;
        return scaled >= 0 && scaled <= most ? std::optional(scaled) : std::nullopt;
    }

    /// Without an index, GPUs take turns, each moment's rows coming within milliseconds of one another.
    void countTurn(Duration time) {
        constexpr int mostInServer = 16;
        turn_ = time - lastTime_ < milliseconds(80) && time >= lastTime_ ? (turn_ + 1) % mostInServer : 0;
        lastTime_ = time;
    }

    std::string gpuAt(int row, const LogColumn& column) const {
        const std::string_view id = column.part.empty() ? textAt(row, layout_.gpu) : column.part;

        const std::string_view host = textAt(row, layout_.device ? layout_.device : layout_.subject);

        return std::string(host.empty() ? ownName_ : host) + " · GPU " +
               (id.empty() ? std::to_string(turn_)
                           : std::string(id.substr(id.starts_with("GPU-") || id.starts_with("GPU ") ? 4 : 0, 16)));
    }

    /// "B" for a file called "pdu-B".
    std::string feedOfFile() const {
        const std::vector<std::string> words = wordsOf(ownName_);
        return words.size() > 1 && (words.back() == "a" || words.back() == "b") && !subjects_.isRack(ownName_)
                   ? words.back()
                   : "";
    }

    Stream streamOf(int row, const LogColumn& column) {
        const std::string_view device = textAt(row, layout_.device);
        const std::string_view stated = textAt(row, layout_.subject);
        const bool devicesPart = !stated.empty() && mentionsWord("feed", device);
        std::string name(device.empty() || devicesPart ? stated : device);
        std::string part = column.part;
        if (name.empty()) {
            // "power_1" and "power_2" are meters of their own, unless the file is of one rack.
            const bool numbered = !part.empty() && part.find_first_not_of("0123456789") == std::string::npos &&
                                  !subjects_.isRack(subjects_.resolve(ownName_).first);
            const bool onlyFeed =
                !numbered && std::ranges::all_of(wordsOf(part), isFeedWord) && !subjects_.isRack(part);
            name = onlyFeed                              ? ownName_
                   : numbered && !subjects_.isRack(part) ? layout_.headings.at(static_cast<std::size_t>(column.column))
                                                         : part;
            part = onlyFeed ? part : "";
        }
        const auto& [subject, named] = subjects_.resolve(name);
        Stream stream{column.measure, subject, "", "", book_.name, sheet_.name, column.energy};
        const std::string words = withSpacedWords(layout_.headings.at(static_cast<std::size_t>(column.column))) + " " +
                                  withSpacedWords(textAt(row, layout_.metric));
        stream.averaged = mentionsWord("averaged", words) && !mentionsWord("greatest", words);
        const bool ofPhases =
            layout_.channel && mentionsWord("phase", layout_.headings.at(static_cast<std::size_t>(*layout_.channel)));
        const std::string_view channel = textAt(row, layout_.channel);
        for (const auto& [label, isPhase] : {std::pair(std::string_view(named), false),
                                             {part, false},
                                             {channel, ofPhases},
                                             {devicesPart ? device : "", false}}) {
            if (!isWord("total", label)) {
                (isPhase || namesPhase(label) ? stream.channel : stream.feed) += squashed(label);
            }
        }
        stream.feed = stream.feed.empty() ? feedOfFile() : stream.feed;
        return stream;
    }

    /// Where the samples of a row go. Working that out is slow, and the same for all rows with the same names.
    Samples* samplesFor(int row, const LogColumn& column) {
        const Names names{textAt(row, layout_.subject), textAt(row, layout_.device), textAt(row, layout_.channel),
                          textAt(row, layout_.gpu),     textAt(row, layout_.metric), textAt(row, layout_.unit)};
        const auto [entry, isNew] = targets_.try_emplace(
            {layout_.ofGpus() ? names : Names{names[0], names[1], names[2], {}, names[4], names[5]}, column.column,
             layout_.ofGpus() ? turn_ : 0});
        const auto elsewhere = [&](std::string_view name) {
            return column.measure == Measure::Inlet && mentionsWord("not-an-inlet", name) &&
                   !subjects_.isRack(std::string(name)) && !subjects_.isDevice(std::string(name));
        };
        if (isNew && layout_.ofGpus()) {
            entry->second = &streams_[{column.measure, gpuAt(row, column), "", "", book_.name}];
        } else if (isNew && !elsewhere(names[0]) && !elsewhere(names[2])) {
            entry->second = &streams_[streamOf(row, column)];
        }
        return entry->second;
    }

    bool readRow(int row) {
        const std::optional<Moment> moment = momentAt(row, dayFirst_);
        if (!moment) {
            return false;
        }
        countTurn(moment->time);
        bool used = false;
        for (const LogColumn& listed : layout_.values) {
            const std::optional<LogColumn> column = layout_.metric || layout_.unit ? asRowSays(row, listed) : listed;
            const std::optional<double> value = column ? valueAt(row, *column) : std::nullopt;
            if (Samples* samples = value ? samplesFor(row, *column) : nullptr) {
                samples->push_back({moment->time, *value});
                used = true;
            }
        }
        return used;
    }

    const Workbook& book_;
    const Sheet& sheet_;
    LogLayout layout_;
    LogSubjects& subjects_;
    Log& log_;
    Streams& streams_;

    std::string ownName_;
    bool dayFirst_ = true;
    std::optional<DecimalMark> mark_;
    Duration lastTime_;
    int turn_ = 0;
    std::vector<std::string> skipped_;
    std::map<std::tuple<Names, int, int>, Samples*> targets_;
};

Result<void> readBook(const Workbook& book, LogSubjects& subjects, Log& log, Streams& streams) {
    bool headed = false;
    for (const Sheet& sheet : book.sheets) {
        if (std::optional<LogLayout> layout = sheet.hidden ? std::nullopt : findLogLayout(sheet)) {
            headed = true;
            LogReader(book, sheet, std::move(*layout), subjects, log, streams).read();
        } else if (sheet.rows() > 0) {
            log.accounts.push_back(book.name + ", sheet " + sheet.name +
                                   (sheet.hidden ? ": it is hidden" : ": it is no log") + ", and is not used.");
        }
    }
    const auto gives = [&](const Streams::value_type& entry) {
        return entry.first.file == book.name && entry.second.size() > (entry.first.energy ? 1U : 0U);
    };
    if (std::ranges::none_of(streams, gives)) {
        return fail(Error{
            headed ? "no row has both a time and a reading that can be read; an energy counter needs two"
                   : "this is not a log of readings: it needs a column of times, and one of power, energy or "
                     "inlet temperature, or else the power or use of GPUs as nvidia-smi, DCGM or amd-smi write them"}
                        .at(book.name));
    }
    return {};
}

} // namespace

Result<Log> readLogs(const std::vector<Workbook>& books, const Plan& plan, const Answers& answers) {
    Log log{.files = namesOfBooks(books)};
    LogSubjects subjects(plan.baseline);
    Streams streams;
    Asker asker(answers);
    for (const Workbook& book : books) {
        askAboutEncoding(book, asker);
        if (const Result<void> read = readBook(book, subjects, log, streams); !read) {
            return fail(read.error());
        }
    }
    log.series = gathered(std::move(streams), subjects, asker);
    askAboutPeaks(log.series, plan.baseline, asker);
    log.questions = asker.questions();
    return log;
}

Result<Log> readLogFiles(const std::vector<std::string>& paths, const Plan& plan, const Answers& answers) {
    return readWorkbooks(paths, answers)
        .and_then([&](const Workbooks& books) { return readLogs(*books, plan, answers); })
        .and_then([&](Log log) { return checkAnswers(answers, log.questions).map([&] { return std::move(log); }); });
}

Plan withLog(Plan plan, const Log& log) {
    for (const std::string& file : log.files) {
        if (std::ranges::count(log.series, file, &Series::source) == 0) {
            plan = withoutLog(plan, file);
        }
    }
    plan = withReadings(plan, log.series);
    renewDoubts(plan.doubts, log.files, log.questions);
    return plan;
}

} // namespace rackwright
