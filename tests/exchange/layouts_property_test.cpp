#include "core/base/format.h"
#include "core/base/text.h"
#include "tests/support/dice.h"
#include "tests/support/inventories.h"

#include <gmock/gmock.h>

namespace rackwright::test {
namespace {

struct KnownDevice {
    std::string rack;
    int position = 0;
    int height = 0;
    std::string name;
    int watts = 0;
};

/// One way to write a column: its heading, and its cell for a device.
struct Spelling {
    std::string heading;
    std::function<std::string(const KnownDevice&)> cell;
};

using Spellings = std::vector<Spelling>;

std::vector<KnownDevice> knownSite(Dice& dice) {
    std::vector<KnownDevice> site;
    for (const char* rack : {"K01", "K02", "K03"}) {
        for (int unit = 1 + dice.below(3); unit < 36; unit += site.back().height + dice.below(6)) {
            site.push_back({rack, unit, dice.among(std::array{1, 1, 2, 2, 4}), "host-" + std::to_string(site.size()),
                            200 + 20 * dice.below(60)});
        }
    }
    return site;
}

Spelling spelt(Dice& dice, const std::vector<std::string>& headings, std::function<int(const KnownDevice&)> figure,
               const std::string& before = "", const std::string& after = "") {
    return {dice.among(headings), [before, after, figure = std::move(figure)](const KnownDevice& device) {
                return before + std::to_string(figure(device)) + after;
            }};
}

Spellings placeColumns(Dice& dice) {
    const Spelling height = spelt(dice, {"Height", "Size", "U height", "Rack Size (U)", "Höhe (HE)", "u_height"},
                                  &KnownDevice::height, "", dice.below(3) == 0 ? "U" : "");
    const auto top = [](const KnownDevice& device) { return device.position + device.height - 1; };
    switch (dice.below(4)) {
    case 0:
        return {spelt(dice, {"Position", "start_at", "Bottom U", "起始U位"}, &KnownDevice::position,
                      dice.below(2) == 0 ? "U" : ""),
                height};
    case 1: return {spelt(dice, {"Start U", "From U"}, &KnownDevice::position), spelt(dice, {"End U", "To U"}, top)};
    case 2:
        return {{"U", [=](const KnownDevice& device) {
                     return std::to_string(top(device)) + "-" + std::to_string(device.position);
                 }}};
    default:
        return {spelt(dice, {"Rack position", "Position"}, &KnownDevice::position),
                spelt(dice, {"U", "RU", "Units"}, &KnownDevice::height)};
    }
}

Spellings powerColumns(Dice& dice) {
    const auto half = [](const KnownDevice& device) { return device.watts / 2; };
    const Spelling most =
        spelt(dice, {"Watts", "Max Power (W)", "NominalWatts", "Leistung (W)", "power_w"}, &KnownDevice::watts);
    switch (dice.below(6)) {
    case 0: return {spelt(dice, {"Power A (W)"}, half), spelt(dice, {"Power B (W)"}, half)};
    case 1: return {spelt(dice, {"Average power (W)", "Idle (W)", "Typical watts"}, half), most};
    case 2: return {spelt(dice, {"Average power (W)", "PSU rating (W)", "Power A (W)"}, half)};
    case 3: return {{"Power (kW)", [](const KnownDevice& device) { return formatExact(device.watts / 1000.0); }}};
    case 4: return {spelt(dice, {"Load (%)"}, &KnownDevice::height), most};
    default: return {most};
    }
}

std::string written(const std::vector<KnownDevice>& site, Dice& dice, std::mt19937& random) {
    Spellings columns = placeColumns(dice);
    std::ranges::move(powerColumns(dice), std::back_inserter(columns));
    columns.push_back(
        {dice.among(std::vector<std::string>{"Name", "Hostname", "Gerät", "device__name"}), &KnownDevice::name});
    columns.push_back({dice.among(std::vector<std::string>{"Rack", "Cabinet", "rack__name", "Baie", "rack_str"}),
                       &KnownDevice::rack});
    if (dice.below(2) == 0) {
        columns.push_back({"Device Type", [](const KnownDevice&) { return "Server"; }});
    }
    std::ranges::shuffle(columns, random);
    const std::string separator = dice.among(std::vector<std::string>{",", ";", "\t", "|"});
    const auto line = [&](const auto& cellOf) {
        std::vector<std::string> cells;
        std::ranges::transform(columns, std::back_inserter(cells), cellOf);
        return joined(cells, separator) + "\n";
    };
    std::string text = (dice.below(3) == 0 ? "Inventory of the north hall\n\n" : "") +
                       (dice.below(10) == 0 ? "" : line(&Spelling::heading));
    for (const KnownDevice& device : site) {
        text += line([&](const Spelling& column) { return column.cell(device); });
    }
    return text;
}

TEST(InventoryLayouts, OneSiteHoweverWrittenIsThatSiteOrAQuestion) {
    constexpr unsigned layouts = 300;
    unsigned asked = 0;
    for (unsigned seed = 0; seed < layouts; ++seed) {
        std::mt19937 random(seed);
        Dice dice(random);
        const std::vector<KnownDevice> site = knownSite(dice);
        const std::string text = written(site, dice, random);
        const Result<inventory::Import> import = imported(text);
        if (!import || !import->questions.empty()) {
            ++asked;
            continue;
        }
        std::vector<std::string> expected;
        std::ranges::transform(site, std::back_inserter(expected), [](const KnownDevice& device) {
            return device.rack + " U" + std::to_string(device.position) +
                   (device.height > 1 ? "–" + std::to_string(device.position + device.height - 1) : "") + " " +
                   device.name + " " + std::to_string(device.watts) + "W";
        });
        ASSERT_EQ(layoutOf(import->plan), expected) << "seed " << seed << "\n" << text.substr(0, 300);
    }
    // Asking about everything would pass too.
    EXPECT_LT(asked, layouts / 3);
}

} // namespace
} // namespace rackwright::test
