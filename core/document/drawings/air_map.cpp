#include "core/document/drawings/air_map.h"

#include "core/base/format.h"
#include "core/base/measures.h"

#include <algorithm>
#include <cmath>

namespace rackwright {
namespace {

constexpr double lowestBandCelsius = 18;
constexpr double bandKelvin = 3;
constexpr int bands = 9;

Ink inkOfBand(int band) {
    return static_cast<Ink>(static_cast<int>(Ink::Heat1) + band);
}

air::Cuboid boundsOf(const air::Grid& grid) {
    air::Cuboid bounds;
    std::ranges::transform(grid.axes, bounds.begin(),
                           [](const air::Axis& axis) { return air::Span{axis.lines.front(), axis.lines.back()}; });
    return bounds;
}

/// The multiples of `step` whose stretches cover a span. They are the same whatever is in view.
std::pair<long, long> stepsOver(double from, double to, double step) {
    return {std::lround(std::floor(from / step)), std::lround(std::ceil(to / step))};
}

void addBands(Drawing& drawing, const air::Field& field, const AirSlice& slice, const Box& view, double step) {
    const Box room = slice.boxOf(boundsOf(field.grid));
    const auto [top, bottom] = stepsOver(view.y, view.bottom(), step);
    const auto [left, right] = stepsOver(view.x, view.right(), step);
    for (long row = top; row < bottom; ++row) {
        const double y = static_cast<double>(row) * step;
        Ink running = Ink::None;
        double from = 0;
        for (long column = left; column <= right; ++column) {
            const double x = static_cast<double>(column) * step;
            const auto celsius =
                column < right ? field.celsiusAt(slice.pointAt({x + step / 2, y + step / 2})) : std::nullopt;
            if (const Ink ink = celsius ? inkOfAir(*celsius) : Ink::None; ink != running) {
                if (running != Ink::None) {
                    // Each reaches under the next, or a PDF viewer would show the seams.
                    const Spot end{std::min(x + step / 2, room.right()), std::min(y + 1.5 * step, room.bottom())};
                    drawing.add(Patch{Box::between({from, y}, end), running});
                }
                running = ink;
                from = x;
            }
        }
    }
}

void addArrows(Drawing& drawing, const air::Field& field, const AirSlice& slice, const Box& view, double pixel) {
    constexpr double stillMetresPerSecond = 0.03;
    constexpr double fastMetresPerSecond = 1.5;
    double step = 300;
    while (step < 20 * pixel) {
        step *= 2;
    }
    const auto [top, bottom] = stepsOver(view.y, view.bottom(), step);
    const auto [left, right] = stepsOver(view.x, view.right(), step);
    for (long row = top; row < bottom; ++row) {
        for (long column = left; column < right; ++column) {
            const Spot at{(static_cast<double>(column) + 0.49) * step, (static_cast<double>(row) + 0.49) * step};
            const air::Point point = slice.pointAt(at);
            const std::array<float, 3>& flow = field.velocities[field.grid.cellAt(field.grid.indexesAt(point))];
            const Spot way = slice.across == 2 ? Spot{flow[0], flow[1]} : Spot{flow[1 - slice.across], -flow[2]};
            const double speed = std::hypot(way.x, way.y);
            if (speed < stillMetresPerSecond || !field.celsiusAt(point)) {
                continue;
            }
            const double length =
                std::min(step * 0.8, 26 * pixel) * (0.3 + 0.7 * std::sqrt(std::min(1.0, speed / fastMetresPerSecond)));
            const Spot half{way.x / speed * length / 2, way.y / speed * length / 2};
            const Spot tip = at + half;
            const double barb = 3.2 * pixel / (length / 2);
            for (const Spot back :
                 {Spot{2 * half.x, 2 * half.y}, Spot{barb * (half.x + 0.6 * half.y), barb * (half.y - 0.6 * half.x)},
                  Spot{barb * (half.x - 0.6 * half.y), barb * (half.y + 0.6 * half.x)}}) {
                drawing.add(Stroke{{tip.x, tip.y, -back.x, -back.y}, Ink::Frame, 0.8 * pixel});
            }
        }
    }
}

bool cuts(const AirSlice& slice, const air::Cuboid& body) {
    return body[slice.across].from <= slice.metres && slice.metres < body[slice.across].to;
}

void addBody(Drawing& drawing, const Box& box, Ink ink, const std::string& name, double pixel) {
    drawing.add(Patch{box, ink, 0, Ink::Detail, pixel / 2});
    if (box.width > 24 * pixel) {
        drawing.add(Lettering{
            {box.x, box.y + 2 * pixel, box.width, 12 * pixel}, name, 10 * pixel, Ink::OnFill, Align::Centre, true});
    }
}

void addCabinets(Drawing& drawing, const air::RoomEstimate& estimate, const AirSlice& slice, double pixel) {
    const Units units = estimate.model.shownIn;
    const std::vector<air::Cabinet>& cabinets = estimate.model.hall.cabinets;
    for (std::size_t index = 0; index < cabinets.size(); ++index) {
        if (!cuts(slice, cabinets[index].body)) {
            continue;
        }
        const air::RackInlet* rack = index < estimate.racks.size() ? &estimate.racks[index] : nullptr;
        const Box box = slice.boxOf(cabinets[index].body);
        addBody(drawing, box, rack != nullptr ? shadeOfInlet(rack, units).ink : Ink::Network, cabinets[index].name,
                pixel);
        const air::Direction intake = cabinets[index].intake;
        if (intake.axis != slice.across) {
            drawing.add(Patch{stripAhead(box, intake.onward ? Facing::East : Facing::West, -60), Ink::AccentPale});
        }
        const double line = (box.height - 14 * pixel) / air::bandCount;
        for (std::size_t band = 0;
             band < air::bandCount && rack != nullptr && line > 9 * pixel && box.width > 26 * pixel; ++band) {
            if (const std::optional<double>& celsius = rack->celsius[band]) {
                drawing.add(Lettering{{box.x, box.bottom() - static_cast<double>(band + 1) * line, box.width, line},
                                      formatNumber(units.unit("°C").of(*celsius), 1),
                                      10 * pixel,
                                      Ink::OnFill,
                                      Align::Centre});
            }
        }
    }
}

void addLegend(Drawing& sheet, double top, Units units) {
    double x = 0;
    for (const LegendEntry& entry : airLegend(units)) {
        sheet.add(Patch{{x, top, 13, 2.6}, entry.ink});
        sheet.add(Lettering{{x, top + 3, 13, 3.4}, entry.label, 2.2, Ink::Muted, Align::Centre});
        x += 13;
    }
    sheet.add(Lettering{
        {x, top, sheet.width - x, 2.6}, std::string(air::screeningLabel), 2.6, Ink::Text, Align::Right, true});
}

} // namespace

air::Point AirSlice::pointAt(Spot spot) const {
    if (across == 2) {
        return {spot.x / 1000, spot.y / 1000, metres};
    }
    return across == 0 ? air::Point{metres, spot.x / 1000, -spot.y / 1000}
                       : air::Point{spot.x / 1000, metres, -spot.y / 1000};
}

Box AirSlice::boxOf(const air::Cuboid& body) const {
    return across == 2 ? air::footprintOf(body) : air::footprintOf({body[1 - across], {-body[2].to, -body[2].from}});
}

Ink inkOfAir(double celsius) {
    // As shown, so that air supplied at a band's very edge is not speckled.
    const double shown = std::round(celsius * 10) / 10;
    return inkOfBand(
        static_cast<int>(std::clamp(std::ceil((shown - lowestBandCelsius) / bandKelvin), 0.0, bands - 1.0)));
}

Legend airLegend(Units units) {
    const auto edge = [&](int band) {
        return formatNumber(units.unit("°C").of(lowestBandCelsius + band * bandKelvin));
    };
    Legend legend{{inkOfBand(0), "≤ " + edge(0)}};
    for (int band = 1; band + 1 < bands; ++band) {
        legend.push_back({inkOfBand(band), edge(band - 1) + "–" + edge(band)});
    }
    legend.push_back({inkOfBand(bands - 1), "> " + edge(bands - 2) + " " + std::string(units.unit("°C").name)});
    return legend;
}

Drawing drawAir(const air::Field& field, const AirSlice& slice, const FloorStyle& style) {
    Drawing drawing;
    if (field.celsius.empty()) {
        return drawing;
    }
    const Box room = slice.boxOf(boundsOf(field.grid));
    const Box wanted = style.within.value_or(room).inset(-30 * style.pixel, -30 * style.pixel);
    if (wanted.overlaps(room)) {
        const Box view =
            Box::between({std::max(wanted.x, room.x), std::max(wanted.y, room.y)},
                         {std::min(wanted.right(), room.right()), std::min(wanted.bottom(), room.bottom())});
        addBands(drawing, field, slice, view, 2 * style.pixel);
        addArrows(drawing, field, slice, view, style.pixel);
    }
    return drawing;
}

RackShade shadeOfInlet(const air::RackInlet* rack, Units units) {
    if (rack == nullptr || rack->state == air::InletState::Empty) {
        return {Ink::Panel};
    }
    const std::string figure = formatNumber(units.unit("°C").of(*rack->worstCelsius()), 1);
    if (rack->state == air::InletState::OverLimit) {
        return {Ink::Level5, figure, "over"};
    }
    return rack->isHotSpot() ? RackShade{Ink::Storage, figure, "warm"}
                             : RackShade{Ink::Server, figure, std::string(units.unit("°C").name)};
}

AirSlice sectionThrough(const air::RoomEstimate& estimate, const air::RackInlet* rack) {
    if (estimate.racks.empty()) {
        return {1, estimate.model.hall.bounds[1].middle()};
    }
    rack = rack != nullptr ? rack : estimate.worstFirst().front();
    const air::Cabinet& cabinet = estimate.model.hall.cabinets[static_cast<std::size_t>(rack - estimate.racks.data())];
    const std::size_t across = 1 - cabinet.intake.axis;
    return {across, cabinet.body[across].middle()};
}

std::string sliceTitle(const air::RoomEstimate& estimate, const AirSlice& slice) {
    const bool imperial = estimate.model.floor && estimate.model.floor->floor.imperial;
    const double metres = slice.metres - estimate.model.hall.bounds[slice.across].from;
    const std::string distance = imperial ? formatLength(metres * 1000, true) : formatNumber(metres, 1) + " m";
    if (slice.across == 2) {
        return distance + " above the floor";
    }
    return slice.across == 0 ? "North to south, " + distance + " from the west wall"
                             : "West to east, " + distance + " from the north wall";
}

Drawing drawSection(const air::RoomEstimate& estimate, const AirSlice& slice, const FloorStyle& style) {
    const air::Hall& hall = estimate.model.hall;
    const double pixel = style.pixel;
    Drawing drawing = drawAir(estimate.solution.field, slice, style);
    for (const air::Screen& partition : hall.partitions) {
        if (cuts(slice, partition.sheet)) {
            drawing.add(Stroke{slice.boxOf(partition.sheet), Ink::Frame, 2 * pixel});
        }
    }
    for (const air::Cuboid& solid : hall.solids) {
        if (cuts(slice, solid)) {
            drawing.add(Patch{slice.boxOf(solid), Ink::Muted});
        }
    }
    for (const air::Cooler& cooler : hall.coolers) {
        if (cooler.body && cuts(slice, *cooler.body)) {
            addBody(drawing, slice.boxOf(*cooler.body), Ink::Facility, cooler.name, pixel);
        }
    }
    addCabinets(drawing, estimate, slice, pixel);
    const Box room = slice.boxOf(hall.bounds);
    drawing.add(Patch{room, Ink::None, 0, Ink::Text, 1.5 * pixel});
    for (const bool inFloor : {true, false}) {
        for (const air::Screen& vent : inFloor ? hall.tiles : hall.grilles) {
            if (const Box box = slice.boxOf(vent.sheet); cuts(slice, vent.sheet)) {
                drawing.add(Patch{{box.x, (inFloor ? room.bottom() : room.y) - 2 * pixel, box.width, 4 * pixel},
                                  inFloor ? Ink::Accent : Ink::BadFill});
            }
        }
    }
    return drawing;
}

void addSectionLine(Drawing& drawing, const air::Hall& hall, const AirSlice& section, double pixel) {
    air::Cuboid plane = hall.bounds;
    plane[section.across] = {section.metres, section.metres};
    drawing.add(Stroke{air::footprintOf(plane), Ink::Rose, 1.5 * pixel, true});
}

std::string airTextAt(const air::Field& field, const air::Point& point, Units units) {
    const std::optional<double> celsius = field.celsiusAt(point);
    if (!celsius) {
        return {};
    }
    const std::array<float, 3>& flow = field.velocities[field.grid.cellAt(field.grid.indexesAt(point))];
    const ShownUnit degrees = units.unit("°C");
    const ShownUnit speed = units.unit("m/s");
    return formatNumber(degrees.of(*celsius), 1) + " " + std::string(degrees.name) + " · " +
           formatNumber(speed.of(std::hypot(flow[0], flow[1], flow[2])), units.imperial ? 0 : 1) + " " +
           std::string(speed.name);
}

Drawing drawAirSheet(const air::RoomEstimate& estimate, double mostWidth, double mostHeight) {
    constexpr double thinnest = 0.2;
    constexpr double caption = 6;
    constexpr Spot margin{17, 6};
    const air::Hall& hall = estimate.model.hall;
    const AirSlice level{2, std::min(AirSlice{}.metres, hall.bounds[2].middle() * 1.5)};
    const AirSlice section = sectionThrough(estimate);
    Drawing sheet{mostWidth};
    const auto addCaption = [&](const std::string& text) {
        sheet.add(Lettering{{0, sheet.height, mostWidth, caption}, text, 2.6, Ink::Muted});
        sheet.height += caption;
    };

    addCaption("Air " + sliceTitle(estimate, level) + ". Each rack shows its inlet that is nearest its limit.");
    const Box room = level.boxOf(hall.bounds);
    const double scale = std::min((mostWidth - margin.x - 1) / room.width, 0.62 * mostHeight / room.height);
    const FloorStyle style{thinnest / scale, room,
                           [&](RackId id) { return shadeOfInlet(estimate.find(id), estimate.model.shownIn); }, true};
    Drawing map = drawAir(estimate.solution.field, level, style);
    for (const FloorThing& vent : estimate.model.assumedVents) {
        addFloorThing(map, vent, style);
    }
    if (estimate.model.floor) {
        map.place(drawFloor(*estimate.model.floor, style), 0, 0);
    }
    addSectionLine(map, hall, section, style.pixel);
    sheet.place(map, margin.x - room.x * scale, sheet.height + margin.y - room.y * scale, scale);
    sheet.height += margin.y + room.height * scale + 3;

    addCaption("Section on the dashed line. " + sliceTitle(estimate, section) + ".");
    const Box cut = section.boxOf(hall.bounds);
    const double cutScale = std::min((mostWidth - margin.x - 1) / cut.width, 0.22 * mostHeight / cut.height);
    sheet.place(drawSection(estimate, section, {thinnest / cutScale}), margin.x - cut.x * cutScale,
                sheet.height + 1 - cut.y * cutScale, cutScale);
    sheet.height += cut.height * cutScale + 5;
    addLegend(sheet, sheet.height, estimate.model.shownIn);
    sheet.height += 7;
    return sheet;
}

} // namespace rackwright
