#pragma once

#include "core/plan/plan.h"
#include "core/store/database/sqlite.h"

// Private to this folder: the tables of a plan that hold what came from inventories and logs.
namespace rackwright {

class RecordWriter {
public:
    explicit RecordWriter(const sqlite::Database& database);

    void add(std::optional<OptionId> option, const Device& device);

private:
    sqlite::Inserter records_;
    sqlite::Inserter figures_;
    std::map<const DeviceRecord*, qlonglong> numbers_;
};

class RecordReader {
public:
    explicit RecordReader(const sqlite::Database& database);

    /// Gives a device its own height, its record and its measured draw. `option` is null for the baseline.
    void complete(const Option* option, Device& device);
    /// A row that no device took would otherwise be lost without a word.
    void checkAllTaken() const;

private:
    struct Extras {
        std::optional<HalfUnits> height;
        std::optional<Shared<DeviceRecord>> record;
        std::optional<Shared<MeasuredDraw>> measured;
    };

    std::map<std::pair<std::int64_t, std::int64_t>, Extras> extras_;
};

void writeReadings(const sqlite::Database& database, const Readings& readings);
Readings readReadings(const sqlite::Database& database);
void writeDoubts(const sqlite::Database& database, const std::vector<OpenQuestion>& doubts);
std::vector<OpenQuestion> readDoubts(const sqlite::Database& database);

} // namespace rackwright
