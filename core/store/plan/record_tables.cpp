#include "core/store/plan/record_tables.h"

#include "core/plan/bounds.h"
#include "core/store/database/cells.h"
#include "core/store/plan/plan_tables.h"

namespace rackwright {
namespace {

using sqlite::cells;
using sqlite::Rows;

constexpr NumberRule anyFigure{.least = -1e15};

/// Things numbered from 1 in the order of their rows.
template <class Thing>
Thing& numbered(const Rows& row, const char* column, std::vector<Thing>& things) {
    const double number = row.number(column, {.least = 1, .most = static_cast<double>(things.size()), .whole = true});
    return things[static_cast<std::size_t>(number) - 1];
}

} // namespace

RecordWriter::RecordWriter(const sqlite::Database& database)
    : records_(database, "record"), figures_(database, "device_record") {}

void RecordWriter::add(std::optional<OptionId> option, const Device& device) {
    if (!device.record && !device.ownHeight && !device.measured) {
        return;
    }
    std::optional<qlonglong> number;
    if (device.record) {
        const DeviceRecord& record = **device.record;
        const auto [entry, isNew] = numbers_.try_emplace(&record, numbers_.size() + 1);
        if (isNew) {
            records_.add(
                cells(record.source, record.serial, record.assetTag, record.role, record.status, record.notes));
        }
        number = entry->second;
    }
    figures_.add(cells(option, device.id, number,
                       device.ownHeight ? std::optional(inRackUnits(*device.ownHeight)) : std::nullopt) +
                 (device.measured ? cells((*device.measured)->peak, (*device.measured)->basis) : QVariantList(2)));
}

RecordReader::RecordReader(const sqlite::Database& database) {
    std::vector<Shared<DeviceRecord>> records;
    for (Rows row(database, "record"); row.next();) {
        records.emplace_back(DeviceRecord{row.text("source"), row.text("serial"), row.text("asset_tag"),
                                          row.text("role"), row.text("status"), row.text("notes")});
    }
    for (Rows row(database, "device_record"); row.next();) {
        Extras& extras = extras_[{looseIdIn<OptionId>(row, "option").value_or(OptionId{}).value,
                                  static_cast<std::int64_t>(row.number("device", idRule))}];
        if (!row.isNull("record")) {
            extras.record = numbered(row, "record", records);
        }
        if (const std::optional<double> units = row.optionalNumber("own_units", {.most = bounds::rackUnits.most})) {
            extras.height = HalfUnits{static_cast<int>(std::lround(*units * 2))};
        }
        if (const std::optional<double> peak = row.optionalNumber("measured_w", bounds::deviceWatts)) {
            extras.measured = Shared(MeasuredDraw{watts(*peak), row.text("measured_basis")});
        }
    }
}

void RecordReader::complete(const Option* option, Device& device) {
    if (const auto found = extras_.extract({option != nullptr ? option->id.value : 0, device.id.value})) {
        device.ownHeight = found.mapped().height;
        device.record = found.mapped().record;
        device.measured = found.mapped().measured;
    }
}

void RecordReader::checkAllTaken() const {
    if (!extras_.empty()) {
        throw sqlite::Failure{{"table device_record: a row refers to a device that the plan does not hold"}};
    }
}

void writeReadings(const sqlite::Database& database, const Readings& readings) {
    sqlite::Inserter all(database, "series");
    sqlite::Inserter samples(database, "sample");
    int number = 0;
    for (const Series& series : readings) {
        ++number;
        all.add(cells(series.subject, series.measure, series.source, series.count, series.peak, series.mean,
                      series.fromCounter, series.feeds, series.confirmed, series.averaged));
        for (const Sample& sample : series.samples) {
            samples.add(cells(number, inSeconds(sample.time), sample.value));
        }
    }
}

void writeDoubts(const sqlite::Database& database, const std::vector<OpenQuestion>& doubts) {
    sqlite::Inserter rows(database, "doubt");
    for (const OpenQuestion& doubt : doubts) {
        rows.add(cells(doubt.source, doubt.key, doubt.text, doubt.taken));
    }
}

std::vector<OpenQuestion> readDoubts(const sqlite::Database& database) {
    std::vector<OpenQuestion> doubts;
    for (Rows row(database, "doubt"); row.next();) {
        doubts.push_back({row.text("source"), row.text("key"), row.text("text"), row.text("taken")});
    }
    return doubts;
}

Readings readReadings(const sqlite::Database& database) {
    Readings readings;
    for (Rows row(database, "series"); row.next();) {
        readings.push_back({row.text("subject"),
                            row.choice<Measure>("measure"),
                            row.text("source"),
                            static_cast<std::int64_t>(row.number("count", idRule)),
                            row.number("peak", anyFigure),
                            row.number("mean", anyFigure),
                            row.flag("from_counter"),
                            {},
                            row.whole("feeds", {.most = 1e6, .whole = true}),
                            row.flag("confirmed"),
                            row.flag("averaged")});
    }
    for (Rows row(database, "sample"); row.next();) {
        numbered(row, "series", readings)
            .samples.push_back({seconds(row.number("seconds", anyFigure)), row.number("value", anyFigure)});
    }
    if (std::ranges::any_of(readings, [](const Series& series) { return series.samples.empty(); })) {
        throw sqlite::Failure{{"table series: a series has no samples"}};
    }
    return readings;
}

} // namespace rackwright
