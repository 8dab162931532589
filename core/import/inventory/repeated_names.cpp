#include "core/import/inventory/repeated_names.h"

#include "core/base/text.h"

namespace rackwright::inventory {

int RepeatedNames::rowsInRun(int row) {
    const auto repeats = [&](int at) {
        return table_.text(at, Fact::Name) == table_.text(at - 1, Fact::Name) &&
               (table_.text(at, Fact::Rack).empty() || table_.text(at, Fact::Rack) == table_.text(row - 1, Fact::Rack));
    };
    if (row >= runEnd_) {
        runStart_ = row - 1;
        runEnd_ = row + 1;
        while (runEnd_ < table_.endRow && repeats(runEnd_)) {
            ++runEnd_;
        }
    }
    return runEnd_ - runStart_;
}

std::optional<int> RepeatedNames::heightOf(const DeviceRow& device) {
    std::optional<HalfUnits> height = values_.height(device.origin.row);
    if (!height) {
        if (!matcher_) {
            matcher_.emplace(catalog_);
        }
        const std::optional<ModelMatch> match =
            matcher_->match(device.vendor, device.model.empty() ? device.name : device.model);
        height = match && match->sure ? match->type->chassis.height : std::nullopt;
    }
    return height >= rackUnits(1) ? std::optional(height->base / 2) : std::nullopt;
}

bool RepeatedNames::isAnotherDevice(const DeviceRow& above, int row) {
    const int run = rowsInRun(row);
    for (const Fact field : {Fact::Serial, Fact::AssetTag}) {
        if (const std::string_view own = table_.text(row, field); !own.empty()) {
            return own != table_.text(above.origin.row, field);
        }
    }
    const auto saysSeveral = [&] {
        return values_.ask("repeated-name",
                           "Row " + std::to_string(row + 1) + " repeats the name above it. Is it another device?",
                           "several") == "several";
    };
    // A host's name belongs to one device, where a model's or a role's may belong to many.
    const std::string_view name = above.name;
    const bool host =
        name.find(' ') == std::string_view::npos &&
        (!above.model.empty() || name.find_first_of("-_.") != std::string_view::npos || name == lowered(name));
    if (const std::optional<int> height = heightOf(above); height && run % *height == 0) {
        return row - above.origin.row == *height && (!host || saysSeveral());
    }
    constexpr int tallestServer = 8;
    const bool drawAgain = above.draw && !table_.text(row, Fact::Power).empty();
    return (drawAgain || run > tallestServer || (!host && !above.draw)) && saysSeveral();
}

} // namespace rackwright::inventory
