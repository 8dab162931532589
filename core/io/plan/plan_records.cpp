#include "core/io/plan/plan_records.h"

#include "core/io/plan/plan_tables.h"
#include "core/model/base/input_rules.h"

namespace rackwright {
namespace {

using sqlite::Rows;

constexpr NumberRule anyFigure{.least = -1e15};

sqlite::Inserter newTable(const sqlite::Database& database, const QString& name, const QString& columns) {
    database.run("CREATE TABLE " + name + " (" + columns + ")");
    return {database, name};
}

QVariant text(std::string_view words) {
    return QString::fromUtf8(words.data(), static_cast<qsizetype>(words.size()));
}

/// Things numbered from 1 in the order of their rows.
template <class Thing>
Thing& numbered(const Rows& row, const char* column, std::vector<Thing>& things) {
    const double number = row.number(column, {.least = 1, .most = static_cast<double>(things.size()), .whole = true});
    return things[static_cast<std::size_t>(number) - 1];
}

} // namespace

RecordWriter::RecordWriter(const sqlite::Database& database)
    : records_(
          newTable(database, "record", "source TEXT, serial TEXT, asset_tag TEXT, role TEXT, status TEXT, notes TEXT")),
      figures_(newTable(database, "device_record",
                        "option INTEGER, device INTEGER, record INTEGER, own_units REAL, measured_w REAL, "
                        "measured_basis TEXT")) {}

void RecordWriter::add(std::optional<OptionId> option, const Device& device) {
    if (!device.record && !device.ownHeight && !device.measured) {
        return;
    }
    QVariant number;
    if (device.record) {
        const DeviceRecord& record = **device.record;
        const auto [entry, isNew] = numbers_.try_emplace(&record, numbers_.size() + 1);
        if (isNew) {
            records_.add({text(record.source), text(record.serial), text(record.assetTag), text(record.role),
                          text(record.status), text(record.notes)});
        }
        number = entry->second;
    }
    figures_.add({option ? QVariant(static_cast<qlonglong>(option->value)) : QVariant(),
                  static_cast<qlonglong>(device.id.value), number,
                  device.ownHeight ? QVariant(inRackUnits(*device.ownHeight)) : QVariant(),
                  device.measured ? QVariant(inWatts((*device.measured)->peak)) : QVariant(),
                  device.measured ? text((*device.measured)->basis) : QVariant()});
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
        if (const std::optional<double> units = row.optionalNumber("own_units", {.most = rules::rackUnits.most})) {
            extras.height = HalfUnits{static_cast<int>(std::lround(*units * 2))};
        }
        if (const std::optional<double> peak = row.optionalNumber("measured_w", rules::deviceWatts)) {
            extras.measured = Shared(MeasuredDraw{watts(*peak), row.text("measured_basis")});
        }
    }
}

void RecordReader::complete(const Option* option, Device& device) const {
    if (const auto found = extras_.find({option != nullptr ? option->id.value : 0, device.id.value});
        found != extras_.end()) {
        device.ownHeight = found->second.height;
        device.record = found->second.record;
        device.measured = found->second.measured;
    }
}

void writeReadings(const sqlite::Database& database, const Readings& readings) {
    sqlite::Inserter all =
        newTable(database, "series",
                 "subject TEXT, measure TEXT, source TEXT, count INTEGER, peak REAL, mean REAL, from_counter INTEGER");
    sqlite::Inserter samples = newTable(database, "sample", "series INTEGER, seconds REAL, value REAL");
    int number = 0;
    for (const Series& series : readings) {
        ++number;
        all.add({text(series.subject), text(keyOf(series.measure)), text(series.source),
                 static_cast<qlonglong>(series.count), series.peak, series.mean, series.fromCounter ? 1 : 0});
        for (const Sample& sample : series.samples) {
            samples.add({number, inSeconds(sample.time), sample.value});
        }
    }
}

Readings readReadings(const sqlite::Database& database) {
    Readings readings;
    for (Rows row(database, "series"); row.next();) {
        readings.push_back({row.text("subject"), row.choice<Measure>("measure"), row.text("source"),
                            static_cast<std::int64_t>(row.number("count", idRule)), row.number("peak", anyFigure),
                            row.number("mean", anyFigure), row.number("from_counter", {.most = 1}) != 0});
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
