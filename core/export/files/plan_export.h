#pragma once

#include "core/document/drawings/drawing.h"
#include "core/plan/plan.h"

#include <QString>

namespace rackwright::exports {

enum class Format { Inventory, Xlsx, Netbox, Svg, Png, Dxf, Cables, Labels };

/// What a picture shows.
enum class View { Front, Rear, Floor, Room };

/// Gives the bytes of an SVG or PNG file. It lives with the painter, which core cannot see.
using PictureEncoder = std::function<Result<std::string>(const Drawing& drawing, const std::string& title)>;

struct Request {
    Format format = Format::Inventory;
    /// A folder for NetBox, and otherwise a file.
    QString path;
    View view = View::Front;
    /// For drawings: one room, by name. With none, all of them.
    std::string room;
    PictureEncoder encode;
};

struct Written {
    std::vector<std::string> files;
    /// What had to change to suit the format.
    std::vector<std::string> notes;
};

/// Exports the plan's active option. If anything fails, what was at the path is as it was.
Result<Written> exportPlan(const Plan& plan, const Request& request);

std::string writtenToJson(const Written& written);

} // namespace rackwright::exports

namespace rackwright {

template <>
inline constexpr auto namesOf<exports::Format> = std::to_array<Named<exports::Format>>({
    {exports::Format::Inventory, "inventory"},
    {exports::Format::Xlsx, "xlsx"},
    {exports::Format::Netbox, "netbox"},
    {exports::Format::Svg, "svg"},
    {exports::Format::Png, "png"},
    {exports::Format::Dxf, "dxf"},
    {exports::Format::Cables, "cables"},
    {exports::Format::Labels, "labels"},
});

template <>
inline constexpr auto namesOf<exports::View> = std::to_array<Named<exports::View>>({
    {exports::View::Front, "front"},
    {exports::View::Rear, "rear"},
    {exports::View::Floor, "floor"},
    {exports::View::Room, "3d"},
});

} // namespace rackwright
