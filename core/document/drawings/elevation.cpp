#include "core/document/drawings/elevation.h"

#include "core/document/drawings/faceplate.h"

#include <algorithm>

namespace rackwright {
namespace {

constexpr double titleHeight = 6.5;
constexpr double rim = 1;
constexpr double numberChannel = 4.8;
constexpr double sideChannel = 3.4;
constexpr double meterPitch = 5.3;
constexpr int meterCount = 4;

bool showsOn(const Device& device, Face face) {
    return !device.slot || device.type->chassis.fullDepth || device.slot->face == face;
}

Box bayOf(const Box& chassis, int bays, int bay) {
    const int rows = std::clamp(static_cast<int>(chassis.height / RackGeometry::unit), 1, (bays + 1) / 2);
    const int columns = (bays + rows - 1) / rows;
    const int row = (bay - 1) / columns;
    const double width = chassis.width * RackGeometry::bayShare;
    const Box all = Box{chassis.right() - width, chassis.y, width, chassis.height}.inset(0.3, 0.25);
    return {all.x + all.width / columns * ((bay - 1) % columns), all.y + all.height / rows * row, all.width / columns,
            all.height / rows};
}

/// Those behind first, and those in a chassis last.
int layerOf(const Device& device, Face face) {
    if (!showsOn(device, face)) {
        return 0;
    }
    return device.slot && device.slot->bay > 0 ? 2 : 1;
}

void addDevice(Drawing& drawing, const Device& device, const Rack& rack, const RackGeometry& geometry,
               const ElevationStyle& style) {
    const Box box = geometry.boxOf(device, rack);
    if (!showsOn(device, style.face)) {
        drawing.add(Patch{box.inset(0.4, 0.3), Ink::Track, 0.4, Ink::Faint, 0.15, true});
        return;
    }
    const Box plate = box.inset(0.15, style.detailed ? 0.15 : std::min(0.6, box.height / 6));
    const Ink ink = style.inkOf ? style.inkOf(device) : inkOf(device.type->info.kind);
    if (device.type->isReservation()) {
        drawing.add(Patch{plate.inset(0.15, 0.15), Ink::NeutralSoft, 0.5, ink, 0.3, true});
    } else {
        drawing.add(Patch{plate, ink, 0.5, layerOf(device, style.face) == 2 ? Ink::OnFill : Ink::None, 0.15});
    }
    if (!style.detailed) {
        return;
    }
    if (!device.slot) {
        drawing.add(Lettering{{plate.x, plate.y + 0.4, plate.width, 2},
                              device.height() == HalfUnits{} ? "0U" : "?",
                              1.5,
                              Ink::OnFill,
                              Align::Centre,
                              true});
        return;
    }
    const int bays = device.type->chassis.bays.value_or(0);
    for (int bay = 1; bay <= bays; ++bay) {
        drawing.add(Patch{bayOf(box, bays, bay).inset(0.15, 0.15), Ink::Frame, 0.4});
    }
    addFaceplate(drawing, device, plate, device.slot->face != style.face, style.sharedTitle.empty());
}

void addCabinet(Drawing& drawing, const RackGeometry& geometry, const RackBudgets& budgets, bool detailed) {
    const Box well = geometry.well();
    drawing.add(Patch{geometry.cabinet(), Ink::Frame, 1.1});
    drawing.add(Patch{well, Ink::Subtle});
    const bool topDown = rulerOf(budgets.limits).topDown;
    for (int unit = 1; unit <= *budgets.limits.units && detailed; ++unit) {
        const double top = well.bottom() - unit * RackGeometry::unit;
        drawing.add(Stroke{{well.x, top, well.width, 0}, Ink::Line, 0.15});
        drawing.add(Lettering{{0, top, numberChannel, RackGeometry::unit},
                              std::to_string(topDown ? *budgets.limits.units + 1 - unit : unit),
                              1.95,
                              Ink::OnFrame,
                              Align::Centre});
    }
    constexpr std::array feedInks{Ink::BadFill, Ink::AccentPale, Ink::WarnFill};
    const int sources = budgets.limits.feeds ? budgets.limits.feeds->sources : 0;
    for (int source = 0; source < sources; ++source) {
        const double pitch = std::min(0.9, (sideChannel - 0.8) / sources);
        const double x = well.right() + (sideChannel - pitch * (sources - 1)) / 2 + pitch * source;
        drawing.add(Stroke{{x, well.y + well.height * 0.08, 0, well.height * 0.84},
                           feedInks.at(static_cast<std::size_t>(source) % feedInks.size()),
                           pitch * 0.6});
    }
}

void addMeter(Drawing& drawing, double y, const Budget& budget, const Budget& before) {
    const bool over = budget.state() == BudgetState::Over;
    const Box text{0, y, RackGeometry::width, 3.4};
    drawing.add(Lettering{text, budget.label, 2.5, Ink::Muted});
    drawing.add(Lettering{text, over ? withSign(Tone::Bad, budget.ratioText()) : budget.ratioText(), 2.5,
                          over ? Ink::Bad : Ink::Text, Align::Right, over});
    const Box bar{0, y + 3.5, RackGeometry::width, 1};
    const bool grows = budget.share() > before.share();
    drawing.addBar(bar, budget.share(), grows && !over ? Ink::AccentPale : inkOf(budget.state()));
    if (grows && before.share() > 0) {
        drawing.add(
            Patch{{bar.x, bar.y, bar.width * std::min(before.share(), 1.0), bar.height}, inkOf(before.state()), 0.5});
    }
}

} // namespace

double RackGeometry::height() const {
    return meters().bottom();
}

Box RackGeometry::cabinet() const {
    return {0, titleHeight, width, units_ * unit + 2 * rim};
}

Box RackGeometry::well() const {
    return {numberChannel, titleHeight + rim, width - numberChannel - sideChannel, units_ * unit};
}

Box RackGeometry::meters() const {
    return {0, cabinet().bottom() + 1.6, width, meterPitch * meterCount};
}

Side RackGeometry::sideAt(double x) const {
    return (x < well().middle().x) == (face_ == Face::Front) ? Side::Left : Side::Right;
}

Box RackGeometry::boxOf(const Device& device, const Rack& rack) const {
    const Box opening = well();
    if (const Device* chassis = chassisOf(device, rack)) {
        return bayOf(boxOf(*chassis, rack), *chassis->type->chassis.bays, device.slot->bay);
    }
    if (device.slot) {
        // A device that a file puts above the top is drawn at the top, so that it can be seen and moved.
        const double tall = std::clamp(inRackUnits(device.height()) * unit, unit / 2, opening.height);
        const double top = opening.bottom() - inRackUnits(device.slot->bottom) * unit - tall;
        const double wide = opening.width / (device.type->chassis.halfWidth ? 2 : 1);
        return {sideAt(0) == device.slot->side ? opening.x : opening.right() - wide, std::max(top, opening.y), wide,
                tall};
    }
    double above = 0;
    double sharing = 1;
    for (const Device& other : rack.devices) {
        if (!other.slot && other.id != device.id) {
            ++sharing;
            above += other.id < device.id ? 1 : 0;
        }
    }
    const double tall = opening.height / std::max(sharing, 3.0);
    return {opening.right() + 0.3, opening.y + above * tall, sideChannel - 0.6, tall};
}

Drawing drawElevation(const Rack& rack, const RackBudgets& budgets, const ElevationStyle& style) {
    const Ruler ruler = rulerOf(budgets.limits);
    const RackGeometry geometry(ruler.units, style.face);
    Drawing drawing{RackGeometry::width, geometry.height()};
    const std::string size = std::to_string(ruler.units) + ruler.unitName() + (style.face == Face::Rear ? " rear" : "");
    const double nameWidth = RackGeometry::width - (style.detailed ? 2.4 + 1.6 * static_cast<double>(size.size()) : 0);
    drawing.add(Lettering{{0, 0, nameWidth - (rack.locked ? 2.5 : 0), titleHeight},
                          style.sharedTitle.empty() ? rack.name : style.sharedTitle,
                          style.detailed ? 3.3 : 7,
                          Ink::Text,
                          Align::Left,
                          true});
    if (rack.locked) {
        addPadlock(drawing, {nameWidth - 1, titleHeight / 2}, Ink::Muted);
    }
    if (style.detailed) {
        drawing.add(Lettering{{0, 0, RackGeometry::width, titleHeight}, size, 2.8, Ink::Muted, Align::Right});
    }
    addCabinet(drawing, geometry, budgets, style.detailed);
    for (const int layer : {0, 1, 2}) {
        for (const Device& device : rack.devices) {
            if (layerOf(device, style.face) == layer) {
                addDevice(drawing, device, rack, geometry, style);
            }
        }
    }
    return drawing;
}

void addSilhouette(Drawing& drawing, const Rack& rack, const RackGeometry& geometry, Spot corner,
                   const std::function<Ink(const Device&)>& inkOf) {
    drawing.add(Patch{geometry.cabinet().moved(corner), Ink::Frame});
    const std::size_t first = drawing.shapes.size();
    for (const Device& device : rack.devices) {
        if (!device.slot || layerOf(device, geometry.face()) != 1) {
            continue;
        }
        const Patch block{geometry.boxOf(device, rack).moved(corner), inkOf(device)};
        Patch& last = std::get<Patch>(drawing.shapes.back());
        if (drawing.shapes.size() > first && last.fill == block.fill && last.box.width == block.box.width &&
            last.box.inset(0, -0.1).overlaps(block.box)) {
            last.box = last.box.united(block.box);
        } else {
            drawing.add(block);
        }
    }
}

Drawing drawMeters(const RackBudgets& budgets, const RackBudgets* before) {
    // A phase can be over while the kW pass, and then it is the phase that matters.
    const bool phaseBinds = budgets.line.state() == BudgetState::Over && budgets.power.state() != BudgetState::Over;
    Drawing drawing{RackGeometry::width, meterPitch * meterCount};
    double y = 0;
    for (const auto meter : {phaseBinds ? &RackBudgets::line : &RackBudgets::power, &RackBudgets::air,
                             &RackBudgets::weight, &RackBudgets::space}) {
        addMeter(drawing, y, budgets.*meter, (before != nullptr ? *before : budgets).*meter);
        y += meterPitch;
    }
    return drawing;
}

Drawing drawGhost(const Device& device, const Box& box, Tone tone, const Ruler& ruler) {
    const ToneStyle style = styleOf(tone);
    Drawing drawing;
    drawing.add(Patch{box.inset(0.15, 0.15), style.background, 0.5, style.fill, 0.35, true});
    if (device.slot && box.height > 2 * RackGeometry::unit) {
        const double middle = box.y + box.height / 2;
        drawing.add(Lettering{{box.x + 1, middle - 3.3, box.width - 2, 3.3},
                              device.type->info.model,
                              2.5,
                              style.text,
                              Align::Centre,
                              true});
        drawing.add(Lettering{{box.x + 1, middle, box.width - 2, 3.3},
                              withSign(tone, spanText(device, ruler)),
                              2.5,
                              style.text,
                              Align::Centre,
                              true});
    } else if (device.slot) {
        drawing.add(Lettering{box.inset(1, 0),
                              withSign(tone, spanText(device, ruler) + " · " + device.type->info.model), 2.1,
                              style.text, Align::Centre, true});
    }
    return drawing;
}

const Device* deviceAt(const Rack& rack, const RackGeometry& geometry, Spot spot) {
    const Device* found = nullptr;
    for (const Device& device : rack.devices) {
        if (geometry.boxOf(device, rack).contains(spot.x, spot.y) &&
            (found == nullptr || layerOf(device, geometry.face()) >= layerOf(*found, geometry.face()))) {
            found = &device;
        }
    }
    return found;
}

} // namespace rackwright
