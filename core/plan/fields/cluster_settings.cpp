#include "core/plan/fields/cluster_settings.h"

#include "core/plan/edits/draft.h"
#include "core/plan/fields/setting_makers.h"

namespace rackwright {
namespace {

using namespace settings;

/// Reads "3", or a ratio such as "3:1" or "4:3".
Result<double> parseRatio(std::string_view text, const NumberRule& rule) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) {
        return parseNumber(text, rule);
    }
    constexpr NumberRule side{.least = 0.01, .most = 1000};
    return parseNumber(text.substr(0, colon), side).and_then([&](double down) {
        return parseNumber(text.substr(colon + 1), side).and_then([&](double up) {
            return checkNumber(down / up, rule);
        });
    });
}

Settings<FabricChoices> fabricSettings() {
    using F = FabricChoices;
    constexpr NumberRule ratio{.least = 1, .most = 16};
    return {choice({"fabric.joins", "Joins", "Automatic"}, &F::scope),
            item({"fabric.switch", "Switch", "The system's usual one"}, &F::switchType, ItemKind::Switch),
            choice({"fabric.topology", "Topology", "Rail-optimised"}, &F::layout),
            custom(
                {"fabric.oversubscription", "Oversubscription", "1:1", SettingInfo::Form::Text}, &F::oversubscription,
                [](double value) {
                    const bool thirds = value != std::round(value) && value * 3 == std::round(value * 3);
                    return thirds ? exactText(value * 3, 1) + ":3" : exactText(value, 1) + ":1";
                },
                [=](std::string_view text, const Catalog&) { return parseRatio(text, ratio); }),
            number({"fabric.gbps", "Link speed", "Fastest"}, &F::gbps, {.least = 100, .most = 1600, .unit = "Gb/s"}),
            flag({"fabric.tenant_leaves", "Leaves per tenant", "No"}, &F::tenantLeaves)};
}

Settings<SupportChoices> supportSettings() {
    using S = SupportChoices;
    return {
        flag({"networks.storage", "Storage network", "Automatic"}, &S::storageNetwork),
        item({"networks.storage_switch", "Storage switch", "Automatic"}, &S::storageSwitch, ItemKind::Switch),
        flag({"networks.in_band", "In-band network", "With workloads"}, &S::inBand),
        item({"networks.in_band_switch", "In-band switch", "Automatic"}, &S::inBandSwitch, ItemKind::Switch),
        flag({"networks.out_of_band", "Out-of-band network", "With workloads"}, &S::outOfBand),
        item({"networks.out_of_band_switch", "Out-of-band switch", "Automatic"}, &S::outOfBandSwitch, ItemKind::Switch),
        flag({"networks.management", "Management nodes", "With workloads"}, &S::management),
        number({"networks.management_nodes", "How many", "By size"}, &S::managementNodes,
               {.least = 1, .most = 1000, .whole = true}),
        item({"networks.management_server", "Management server", "Automatic"}, &S::managementServer, ItemKind::Server),
        amount({"networks.between_rooms_m", "Route between rooms"}, &S::betweenRooms, {.most = 1'000'000, .unit = "m"},
               metres(1))};
}

Settings<StorageChoices> storageSettings() {
    using S = StorageChoices;
    constexpr NumberRule terabytes{.most = 1'000'000, .unit = "TB"};
    constexpr NumberRule someDays{.most = 3650, .unit = "days"};
    return {
        flag({"storage.enabled", "Shared storage", "With workloads"}, &S::wanted),
        choice({"storage.level", "Throughput", "By the work"}, &S::level),
        amount({"storage.dataset_tb", "Datasets", "From workloads"}, &S::dataset, terabytes, bytes(1e12)),
        number({"storage.hot_share", "Share in use", "Up to 500 TB"}, &S::hotShare, {.most = 1, .unit = "fraction"}),
        amount({"storage.checkpoint_tb", "One checkpoint", "From the model"}, &S::checkpoint, terabytes, bytes(1e12)),
        amount({"storage.checkpoint_minutes", "Checkpoint every", "Best interval"}, &S::checkpointInterval,
               {.least = 0.1, .most = 100'000, .unit = "min"}, minutes(1)),
        number({"storage.checkpoints_kept", "Kept hot", "5"}, &S::checkpointsKept,
               {.least = 1, .most = 10'000, .whole = true}),
        amount({"storage.retention_days", "Archive one a day for", "30 days"}, &S::retention, someDays, days(1)),
        number({"storage.failures_per_1000_node_days", "Failures in 1,000 node-days", "As Llama 3"},
               &S::failuresPerThousandNodeDays, {.least = 0.01, .most = 1000}),
        item({"storage.hot_type", "Hot tier", "By size"}, &S::hot, ItemKind::Storage),
        item({"storage.warm_type", "Warm tier", "SSD cache"}, &S::warm, ItemKind::Storage),
        item({"storage.cold_type", "Cold tier", "Object store"}, &S::cold, ItemKind::Storage),
        number({"storage.seed_gbps", "Link for seeding", "10 Gb/s"}, &S::seedGbps,
               {.least = 0.001, .most = 100'000, .unit = "Gb/s"}),
        amount({"storage.shipping_days", "Disks in transit", "3 days"}, &S::shipping, someDays, days(1))};
}

Settings<PlacementChoices> placementSettings() {
    using P = PlacementChoices;
    constexpr NumberRule racks{.least = 1, .most = 100'000, .whole = true};
    return {choice({"placement.aim", "Aim for", "Fewest racks"}, &P::packing),
            flag({"placement.pdus", "Add rack PDUs", "No"}, &P::pdus),
            flag({"placement.cdus", "Add CDUs", "No"}, &P::cdus),
            flag({"placement.blanking", "Add blanking panels", "No"}, &P::blanking),
            number({"placement.pilot_racks", "Racks in the pilot", "No pilot"}, &P::pilotRacks, racks),
            number({"placement.phase_racks", "Racks in each phase", "All the rest"}, &P::phaseRacks, racks)};
}

} // namespace

const Settings<ClusterChoices>& clusterSettings() {
    static const Settings<ClusterChoices> all = [] {
        Settings<ClusterChoices> settings;
        include(settings, &ClusterChoices::fabric, fabricSettings());
        include(settings, &ClusterChoices::support, supportSettings());
        include(settings, &ClusterChoices::storage, storageSettings());
        include(settings, &ClusterChoices::placement, placementSettings());
        return settings;
    }();
    return all;
}

Result<Plan> setClusterChoices(const Plan& plan, const ClusterChoices& choices) {
    const SupportChoices& support = choices.support;
    const StorageChoices& storage = choices.storage;
    Draft draft(plan);
    draft.site().cluster = Shared(choices);
    for (const OptionalType& type :
         {choices.fabric.switchType, support.storageSwitch, support.inBandSwitch, support.outOfBandSwitch,
          support.managementServer, storage.hot, storage.warm, storage.cold}) {
        if (type && (*type)->chassis.mounting != Mounting::Rack) {
            return fail((*type)->info.name() + " does not stand in a rack by itself");
        }
        draft.keep(type);
    }
    return std::move(draft).finish();
}

} // namespace rackwright
