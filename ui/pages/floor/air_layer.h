#pragma once

#include "core/document/blocks/air_report.h"
#include "core/document/drawings/air_map.h"
#include "ui/pages/floor/floor_editor.h"

namespace rackwright {

/// The temperature estimate of the room in view, kept current in the background, and the planes that show it.
class AirLayer : public QObject {
    Q_OBJECT

public:
    explicit AirLayer(FloorEditor& editor);
    ~AirLayer() override { abandon(); }

    FloorEditor& editor() const { return editor_; }
    bool shown() const { return shown_; }
    void setShown(bool shown);
    /// Follows the editor. Nothing is solved while it is not shown.
    void refresh();

    /// It trails an edit by a moment, and is null until the room in view has one.
    const air::RoomEstimate* estimate() const { return estimate_.get(); }
    bool hasMap() const { return estimate_ && estimate_->solution.solved(); }
    bool solving() const { return solver_.busy(); }
    const InletReadings& readings() const { return readings_; }

    /// The selected rack, or else the worst hot spot.
    const air::RackInlet* rackInHand() const;
    /// For that rack; none while they are being tried.
    const std::optional<std::vector<air::Remedy>>& remedies() const { return remedies_; }
    void applyRemedy(std::size_t index);

    const AirSlice& level() const { return level_; }
    const AirSlice& section() const { return section_; }
    void setSlice(const AirSlice& slice);

    /// What lies under the floor plan, and the colours of its racks.
    Drawing drawUnderlay(const FloorStyle& style) const;
    RackShade shadeOf(RackId rack) const;

signals:
    /// The map, or a plane through it, is another.
    void mapChanged();
    /// Anything else.
    void changed();

private:
    /// What an estimate is of.
    struct Subject {
        int revision = 0;
        RoomId room;
        Outages outages;

        bool operator==(const Subject&) const = default;
    };

    void abandon();
    void forget();
    void solve();
    void adopt(std::shared_ptr<const air::RoomEstimate> estimate);
    void followRack();

    FloorEditor& editor_;
    bool shown_ = false;
    std::optional<Subject> subject_;
    std::shared_ptr<const air::RoomEstimate> estimate_;
    InletReadings readings_;
    AirSlice level_;
    AirSlice section_{0};
    std::optional<RackId> sectionRack_;
    std::optional<RackId> remediesRack_;
    std::optional<std::vector<air::Remedy>> remedies_;
    BackgroundJob solver_;
    BackgroundJob trials_;
};

} // namespace rackwright
