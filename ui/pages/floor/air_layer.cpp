#include "ui/pages/floor/air_layer.h"

#include "ui/render/qt_text.h"

namespace rackwright {

AirLayer::AirLayer(FloorEditor& editor) : editor_(editor) {
    connect(&editor.workspace(), &Workspace::planReplaced, this, [this] {
        estimate_.reset();
        emit mapChanged();
    });
}

void AirLayer::abandon() {

    solver_.cancel();
    trials_.cancel();
    remedies_.reset();
    remediesRack_.reset();
}

void AirLayer::forget() {
    abandon();
    subject_.reset();
    estimate_.reset();
    emit mapChanged();
}

void AirLayer::setShown(bool shown) {
    shown_ = shown;
    forget();
    refresh();
}

void AirLayer::refresh() {
    const Workspace& workspace = editor_.workspace();
    if (!shown_ || findRoom(workspace.site(), editor_.floor().room) == nullptr) {
        return;
    }
    const Subject now{workspace.revision(), editor_.floor().room, workspace.outages()};
    if (subject_ && subject_->room != now.room) {
        forget();
    }
    if (std::exchange(subject_, now) != now) {
        solve();
    }
    followRack();
    emit changed();
}

void AirLayer::solve() {
    abandon();
    const auto work = [plan = editor_.workspace().plan(), site = editor_.workspace().site(), subject = *subject_,
                       last = estimate_](const Progress& progress) {
        air::SolveOptions options{.progress = progress};
        options.start = last ? &last->solution.field : nullptr;
        air::RoomModel model = air::modelOf(site, *findRoom(site, subject.room), subject.outages);
        return std::pair(std::make_shared<const air::RoomEstimate>(air::estimateAir(std::move(model), options)),
                         inletReadingsOf(plan));
    };
    solver_.start(work, [this](auto result) {
        readings_ = std::move(result.second);
        adopt(std::move(result.first));
    });
}

void AirLayer::adopt(std::shared_ptr<const air::RoomEstimate> estimate) {
    const bool hadMap = hasMap();
    estimate_ = std::move(estimate);
    const air::Cuboid& bounds = estimate_->model.hall.bounds;
    const air::Span& span = bounds[section_.across];
    if (!hadMap || section_.metres < span.from || section_.metres > span.to) {
        section_ = sectionThrough(*estimate_);
        sectionRack_.reset();
    }
    level_.metres = std::min(level_.metres, bounds[2].to);
    followRack();
    emit mapChanged();
}

const air::RackInlet* AirLayer::rackInHand() const {
    if (!hasMap() || estimate_->racks.empty()) {
        return nullptr;
    }
    const std::optional<RackId> selected = editor_.workspace().selection().rack;
    if (const air::RackInlet* rack = selected ? estimate_->find(*selected) : nullptr) {
        return rack;
    }
    const air::RackInlet* worst = estimate_->worstFirst().front();
    return worst->isHotSpot() ? worst : nullptr;
}

void AirLayer::followRack() {
    const air::RackInlet* rack = rackInHand();
    if (rack == nullptr || solving()) {
        return;
    }
    const Workspace& workspace = editor_.workspace();
    const std::optional<RackId> id = rack->facts.id;
    if (workspace.selection().rack == id && std::exchange(sectionRack_, id) != id) {
        setSlice(sectionThrough(*estimate_, rack));
    }
    if (std::exchange(remediesRack_, id) == id) {
        return;
    }
    remedies_.reset();
    trials_.start(
        [plan = workspace.plan(), catalog = workspace.catalog(), outages = subject_->outages, estimate = estimate_,
         id](const Progress& progress) {
            return air::tryRemedies(plan, catalog, outages, *estimate, *id, {.progress = progress});
        },
        [this](std::vector<air::Remedy> remedies) {
            remedies_ = std::move(remedies);
            emit changed();
        });
}

void AirLayer::applyRemedy(std::size_t index) {
    if (remedies_ && index < remedies_->size() && subject_->revision == editor_.workspace().revision()) {
        const air::Remedy remedy = (*remedies_)[index];
        editor_.report(editor_.apply(qs(remedy.title), [&](const Plan&, RoomId) { return remedy.plan; }));
    }
}

void AirLayer::setSlice(const AirSlice& slice) {
    if (std::exchange(slice.across == 2 ? level_ : section_, slice) != slice) {
        emit mapChanged();
    }
}

Drawing AirLayer::drawUnderlay(const FloorStyle& style) const {
    if (!hasMap()) {
        return {};
    }
    Drawing drawing = drawAir(estimate_->solution.field, level_, style);
    for (const FloorThing& vent : estimate_->model.assumedVents) {
        if (!style.within || vent.area.overlaps(*style.within)) {
            addFloorThing(drawing, vent, style);
        }
    }
    addSectionLine(drawing, estimate_->model.hall, section_, style.pixel);
    return drawing;
}

RackShade AirLayer::shadeOf(RackId rack) const {
    return shadeOfInlet(hasMap() ? estimate_->find(rack) : nullptr, editor_.workspace().units());
}

} // namespace rackwright
