#pragma once

#include "core/base/arithmetic.h"
#include "core/plan/plan.h"

// A plan's devices as rows of text, for the device table and for the clipboard.
namespace rackwright {

enum class DeviceColumn { Name, Rack, Position, Face, Type, Height, Draw, Weight, Tenant, Status };

template <>
inline constexpr auto namesOf<DeviceColumn> = std::to_array<Named<DeviceColumn>>({
    {DeviceColumn::Name, "name", "Name"},
    {DeviceColumn::Rack, "rack", "Rack"},
    {DeviceColumn::Position, "position", "Position"},
    {DeviceColumn::Face, "face", "Face"},
    {DeviceColumn::Type, "type", "Type"},
    {DeviceColumn::Height, "height", "Height (U)"},
    {DeviceColumn::Draw, "draw", "Draw (W)"},
    {DeviceColumn::Weight, "weight", "Weight"},
    {DeviceColumn::Tenant, "tenant", "Tenant"},
    {DeviceColumn::Status, "status", "Status"},
});

/// With its unit, such as "Weight (lb)".
std::string headingOf(DeviceColumn column, Units units);

/// The others follow from the type and the option.
bool isEditable(DeviceColumn column);

/// Empty where a figure is unknown. Figures are bare, so that a spreadsheet takes them as numbers.
std::string cellOf(const Located& found, DeviceColumn column, const Standards& standards,
                   const Notation& notation = {});

std::optional<double> figureOf(const Located& found, DeviceColumn column, Units units = {});
/// Whether the cell's figure is an estimate.
bool isEstimated(const Device& device, DeviceColumn column);

struct DeviceOrder {
    DeviceColumn column = DeviceColumn::Rack;
    bool descending = false;
};

/// The devices in whose cells every word of `filter` occurs. They point into the site.
std::vector<Located> listDevices(const Site& site, std::string_view filter, DeviceOrder order);

/// One cell as a spreadsheet takes it from the clipboard, and the reverse for a block of them.
std::string asSpreadsheetText(std::string text);
Result<std::vector<std::vector<std::string>>> clipboardRows(std::string_view text);

/// Cells divided by tabs, under a row of headings. Text that a spreadsheet would run as a formula is marked as text.
std::string tabbedText(const std::vector<Located>& devices, const Standards& standards, const Notation& notation = {});

/// Where cells that come with no headings go: down these devices, and across from this column.
struct PasteTarget {
    std::vector<DeviceId> devices;
    DeviceColumn column = DeviceColumn::Name;
    /// One cell alone is repeated down all of these.
    std::vector<DeviceId> selected;
};

/// Under headings, a row changes the device of its name, or adds one of its type. A bad cell refuses the whole, by its
/// row.
Result<Plan> pasteCells(const Plan& plan, std::string_view text, const PasteTarget& target, const Catalog& catalog,
                        const Notation& notation = {});

Result<Plan> setCell(const Plan& plan, DeviceId device, DeviceColumn column, const std::string& text,
                     const Notation& notation = {});

Result<Plan> setCells(const Plan& plan, const std::vector<DeviceId>& devices, DeviceColumn column,
                      const std::string& text, const Notation& notation = {});

} // namespace rackwright
