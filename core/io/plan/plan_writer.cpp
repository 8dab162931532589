#include "core/io/plan/plan_file.h"

#include "core/io/catalog/catalog_json.h"
#include "core/io/files.h"
#include "core/io/plan/cost_records.h"
#include "core/io/plan/floor_tables.h"
#include "core/io/plan/paperwork_records.h"
#include "core/io/plan/plan_records.h"
#include "core/io/plan/sqlite.h"
#include "core/model/occupancy.h"
#include "core/model/settings/cluster_settings.h"
#include "core/model/settings/site_settings.h"

namespace rackwright {
namespace {

// docs/plan-file.md describes these tables. Rows keep the order in which they are written.
constexpr const char* schema = R"(
CREATE TABLE plan (name TEXT, client TEXT, prepared_by TEXT, revision TEXT, last_id INTEGER, active_option INTEGER,
    code TEXT, power_factor REAL, may_add_racks INTEGER);
CREATE TABLE setting (option INTEGER REFERENCES option (id), owner INTEGER, key TEXT, value TEXT);
CREATE TABLE feeds (option INTEGER REFERENCES option (id), owner INTEGER, sources INTEGER, circuits INTEGER, volts REAL,
    amps REAL, phases INTEGER, wiring TEXT);
CREATE TABLE catalog (items_json TEXT);
CREATE TABLE workload (id INT UNIQUE, name TEXT, kind TEXT, model TEXT);
CREATE TABLE workload_input (workload INTEGER REFERENCES workload (id), key TEXT, value TEXT);
CREATE TABLE option (id INT UNIQUE, name TEXT);
CREATE TABLE room (id INT UNIQUE, name TEXT);
CREATE TABLE zone (id INT UNIQUE, name TEXT);
CREATE TABLE plant (option INTEGER REFERENCES option (id), id INTEGER, kind TEXT, name TEXT, phase INTEGER,
    supply INTEGER, standby INTEGER, room INTEGER, zone INTEGER, feed TEXT);
CREATE TABLE added_modules (option INTEGER REFERENCES option (id), plant INTEGER, count INTEGER);
CREATE TABLE maintenance (kind TEXT, plant INTEGER, room INTEGER, rack INTEGER, feed TEXT, circuit INTEGER);
CREATE TABLE waiver (rule TEXT, subject INTEGER, accepted_by TEXT, reason TEXT, shortfall REAL, message TEXT);
CREATE TABLE rack (option INTEGER REFERENCES option (id), id INTEGER, room INTEGER REFERENCES room (id), name TEXT,
    phase INTEGER, zone INTEGER, locked INTEGER, x_mm REAL, y_mm REAL, facing TEXT);
CREATE TABLE device (option INTEGER REFERENCES option (id), id INTEGER, rack INTEGER, position REAL, face TEXT,
    side TEXT, bay INTEGER,
    name TEXT, type TEXT, phase INTEGER, workload INTEGER REFERENCES workload (id), tier TEXT, own_w REAL, own_kg REAL,
    cap_w REAL, cords TEXT, tenant TEXT, locked INTEGER, role TEXT);
CREATE TABLE move (option INTEGER REFERENCES option (id), device INTEGER, rack INTEGER, position REAL, face TEXT,
    side TEXT, bay INTEGER,
    phase INTEGER);
CREATE TABLE removal (option INTEGER REFERENCES option (id), device INTEGER, phase INTEGER))";

QVariant cell(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QVariant cell(double figure) {
    return figure;
}

template <class Thing>
QVariant cell(Id<Thing> id) {
    return static_cast<qlonglong>(id.value);
}

template <class Dimension>
QVariant cell(Quantity<Dimension> amount) {
    return amount.base;
}

template <class Enum>
    requires std::is_enum_v<Enum>
QVariant cell(Enum value) {
    return cell(keyOf(value));
}

template <class T>
QVariant cell(const std::optional<T>& value) {
    return value ? cell(*value) : QVariant();
}

QVariantList cells(std::optional<RackId> rack, const std::optional<Slot>& slot) {
    if (!slot) {
        return QVariantList{cell(rack)} + QVariantList(4);
    }
    return {cell(rack), cell(positionOf(*slot)), cell(slot->face),
            slot->side == Side::Left ? QVariant() : cell(slot->side), slot->bay == 0 ? QVariant() : slot->bay};
}

class SiteWriter {
public:
    SiteWriter(const sqlite::Database& database, std::function<void()> rackWritten)
        : rackWritten_(std::move(rackWritten)), database_(database), settings_(database, "setting"),
          feeds_(database, "feeds"), plant_(database, "plant"), rooms_(database, "room"), options_(database, "option"),
          racks_(database, "rack"), devices_(database, "device"), moves_(database, "move"),
          removals_(database, "removal"), records_(database) {}

    void write(const Site& baseline) {
        writeSettings(std::nullopt, {}, siteSettings(), baseline.standards);
        writeLimits(std::nullopt, {}, baseline.standards.rack);
        writeSettings(std::nullopt, {}, clusterSettings(), *baseline.cluster);
        sqlite::Inserter zones(database_, "zone");
        for (const Zone& zone : baseline.standards.zones) {
            zones.add({cell(zone.id), cell(zone.name)});
            writeLimits(std::nullopt, cell(zone.id), zone.limits);
        }
        for (const Room& room : baseline.rooms) {
            rooms_.add({cell(room.id), cell(room.name)});
            writeSettings(std::nullopt, cell(room.id), roomSettings(), room.limits);
            for (const Shared<Rack>& rack : room.racks) {
                writeRack(std::nullopt, room.id, *rack);
            }
        }
        writeDevices(std::nullopt, std::nullopt, baseline.unracked);
        writePlant(std::nullopt, baseline.plant);
        sqlite::Inserter maintenance(database_, "maintenance");
        for (const Outage& out : baseline.maintenance) {
            maintenance.add({cell(out.kind), cell(out.unit), cell(out.room), cell(out.rack), cell(sourceName(out.feed)),
                             out.circuit + 1});
        }
    }

    void write(const Option& option) {
        options_.add({cell(option.id), cell(option.name)});
        writeSettings(option.id, {}, clusterSettings(), *option.cluster);
        for (const AddedRack& added : option.racks) {
            writeRack(option.id, added.room, *added.rack);
        }
        for (const auto& [rack, devices] : option.additions) {
            writeDevices(option.id, rack, devices);
        }
        writeDevices(option.id, std::nullopt, option.unracked);
        for (const auto& [device, move] : option.moves) {
            moves_.add(QVariantList{cell(option.id), cell(device)} + cells(move.rack, move.slot) +
                       QVariantList{move.phase});
        }
        for (const auto& [device, phase] : option.removals) {
            removals_.add({cell(option.id), cell(device), phase});
        }
        writePlant(option.id, option.plant);
        sqlite::Inserter modules(database_, "added_modules");
        for (const auto& [unit, count] : option.addedModules) {
            modules.add({cell(option.id), cell(unit), count});
        }
        for (const auto& [rack, feeds] : option.newFeeds) {
            writeFeeds(option.id, cell(rack), feeds);
        }
    }

private:
    template <class Owner>
    void writeSettings(std::optional<OptionId> option, const QVariant& id, const Settings<Owner>& settings,
                       const Owner& owner) {
        for (const Setting<Owner>& setting : settings) {
            if (const std::string value = setting.read(owner); !value.empty()) {
                settings_.add({cell(option), id, cell(setting.key), cell(value)});
            }
        }
    }

    void writeFeeds(std::optional<OptionId> option, const QVariant& id, const Feeds& feeds) {
        const Circuit& circuit = feeds.circuit;
        feeds_.add({cell(option), id, feeds.sources, feeds.circuitsPerSource, cell(circuit.voltage),
                    cell(circuit.rating), circuit.phases, cell(circuit.wiring)});
    }

    void writeLimits(std::optional<OptionId> option, const QVariant& id, const RackLimits& limits) {
        writeSettings(option, id, rackSettings(), limits);
        if (limits.feeds) {
            writeFeeds(option, id, *limits.feeds);
        }
    }

    void writePlant(std::optional<OptionId> option, const std::vector<Plant>& plant) {
        for (const Plant& unit : plant) {
            plant_.add({cell(option), cell(unit.id), cell(unit.kind), cell(unit.name), unit.phase, cell(unit.supply),
                        cell(unit.standby), cell(unit.room), cell(unit.zone),
                        unit.feed ? cell(sourceName(*unit.feed)) : QVariant()});
            writeSettings(option, cell(unit.id), plantSettings(unit.kind), unit);
        }
    }

    void writeRack(std::optional<OptionId> option, RoomId room, const Rack& rack) {
        racks_.add(QVariantList{cell(option), cell(rack.id), cell(room), cell(rack.name), rack.phase, cell(rack.zone),
                                rack.locked ? 1 : 0} +
                   poseCells(rack.pose));
        writeLimits(option, cell(rack.id), rack.ownLimits);
        writeDevices(option, rack.id, rack.devices);
        rackWritten_();
    }

    void writeDevices(std::optional<OptionId> option, std::optional<RackId> rack, const std::vector<Device>& devices) {
        for (const Device& device : devices) {
            records_.add(option, device);
            devices_.add(QVariantList{cell(option), cell(device.id)} + cells(rack, device.slot) +
                         QVariantList{cell(device.name), cell(device.type->info.id), device.phase,
                                      cell(device.workload), cell(device.tier), cell(device.ownDraw),
                                      cell(device.ownMass), device.cap ? cell(device.cap->limit) : QVariant(),
                                      cell(cordsText(device.cords)), cell(device.tenant), device.locked ? 1 : 0,
                                      cell(device.role)});
        }
    }

    std::function<void()> rackWritten_;
    const sqlite::Database& database_;
    sqlite::Inserter settings_;
    sqlite::Inserter feeds_;
    sqlite::Inserter plant_;
    sqlite::Inserter rooms_;
    sqlite::Inserter options_;
    sqlite::Inserter racks_;
    sqlite::Inserter devices_;
    sqlite::Inserter moves_;
    sqlite::Inserter removals_;
    RecordWriter records_;
};

void writeProject(const sqlite::Database& database, const Plan& plan) {
    const Project& project = plan.project;
    const Standards& standards = plan.baseline.standards;
    sqlite::Inserter(database, "plan")
        .add(QVariantList{cell(project.name), cell(project.client), cell(project.preparedBy), cell(project.revision),
                          static_cast<qlonglong>(plan.lastId), cell(plan.activeOption), cell(keyOf(standards.code)),
                          standards.powerFactor, standards.mayAddRacks ? 1 : 0});
    sqlite::Inserter(database, "catalog").add({cell(catalogToJson(plan.catalog))});

    sqlite::Inserter waivers(database, "waiver");
    for (const auto& [key, waiver] : *plan.waivers) {
        waivers.add({cell(key.first), static_cast<qlonglong>(key.second), cell(waiver.acceptance.by),
                     cell(waiver.acceptance.reason), cell(waiver.shortfall), cell(waiver.message)});
    }
}

void writeWorkloads(const sqlite::Database& database, const Plan& plan) {
    sqlite::Inserter workloads(database, "workload");
    sqlite::Inserter inputs(database, "workload_input");
    for (const Workload& workload : plan.workloads) {
        workloads.add({cell(workload.id), cell(workload.name), cell(keyOf(workload.kind)), cell(workload.model)});
        for (const auto& [key, text] : statedInputs(workload)) {
            inputs.add({cell(workload.id), cell(key), cell(text)});
        }
    }
}

void writeDatabase(const Plan& plan, const QString& path, const Progress& progress) {
    const sqlite::Database database(path, sqlite::Database::Access::Create);
    // This is a scratch file; replaceFile makes the result durable.
    database.run("PRAGMA journal_mode = OFF");
    database.run("PRAGMA synchronous = OFF");
    database.run(QString("PRAGMA application_id = %1").arg(planApplicationId));
    database.run(QString("PRAGMA user_version = %1").arg(planFormat));
    database.run("BEGIN");
    for (const QString& statement : QString(schema).split(';')) {
        database.run(statement);
    }
    writeProject(database, plan);
    writeCosts(database, plan.costs);
    writeWorkloads(database, plan);
    writeReadings(database, *plan.readings);
    std::size_t racks = allRacks(plan.baseline).size();
    for (const Option& option : plan.options) {
        racks += option.racks.size();
    }
    double written = 0;
    SiteWriter sites(database, [&] {
        if (progress && !progress(++written / static_cast<double>(racks))) {
            throw sqlite::Failure{{"it was cancelled"}};
        }
    });
    sites.write(plan.baseline);
    for (const Option& option : plan.options) {
        sites.write(option);
    }
    writeFloors(database, plan);
    writePaperwork(database, *plan.paperwork);
    database.run("COMMIT");
}

} // namespace

Result<void> savePlan(const Plan& plan, const QString& path, const Progress& progress) {
    const auto write = [&](const QString& scratchPath) -> Result<void> {
        try {
            writeDatabase(plan, scratchPath, progress);
            return {};
        } catch (const sqlite::Failure& failure) {
            return fail(failure.error.at("cannot be written"));
        }
    };
    return replaceFile(path, write);
}

} // namespace rackwright
