#include "core/facility/rules/floor_rules.h"
#include "ui/pages/floor/floor_tools.h"
#include "ui/render/qt_text.h"

#include <span>

namespace rackwright {
namespace {

/// A drag judges only so many; the drop and the evaluation judge all.
constexpr std::size_t mostJudged = 100;
constexpr double longestJudged = 20'000;
constexpr double snapPixels = 8;
constexpr double longestGap = 6000;

class MoveTool : public FloorTool {
public:
    MoveTool(FloorEditor& editor, Things things, Spot held, bool adds)
        : editor_(editor), adds_(adds), held_(held), originals_(std::move(things)), moved_(originals_),
          judge_(editor.floor(),
                 [&](const FloorThing& thing) { return !adds && editor.selectedIds().contains(thing.id); }),
          snapper_(editor.floor(), adds ? ThingIds() : editor.selectedIds()) {}

    void follow(const Pointing& pointing) override {
        pointing_ = pointing;
        Spot step = pointing.spot - held_;
        step = step + (pointing.snaps ? snapper_.pull(boundsOf(originals_).moved(step), snapPixels * pointing.pixel)
                                      : Spot{std::round(step.x), std::round(step.y)} - step);
        moved_ = movedBy(originals_, step);
        advice_ = judge();
    }

    bool turn(int quarters) override {
        originals_ = turnedBy(std::move(originals_), quarters);
        follow(pointing_);
        return true;
    }

    bool put() override {
        const Result<void> done =
            adds_ ? editor_.add(moved_.front()) : editor_.place(FloorEditor::tr("Move %1"), moved_);
        editor_.report(done);
        return done || !adds_;
    }

    void draw(Drawing& drawing, const FloorStyle& style) const override {
        const ToneStyle tone = styleOf(advice_.tone);
        const bool few = moved_.size() <= mostJudged;
        for (const FloorThing& thing : few ? moved_ : Things()) {
            drawing.add(Patch{thing.serviceArea(), Ink::None, 0, tone.fill, style.pixel, true});
        }
        for (const FloorThing& thing : moved_) {
            if (thing.area.overlaps(*style.within)) {
                few ? addFloorThing(drawing, thing, style) : drawing.add(Patch{thing.area, Ink::Accent});
            }
        }
        const FloorThing all{.id = {-1}, .area = boundsOf(moved_)};
        drawing.add(Patch{all.area, Ink::None, 0, tone.fill, 2 * style.pixel});
        for (const Named<Facing>& side : namesOf<Facing>) {
            if (const std::optional<Obstacle> obstacle = judge_.obstacleAhead(all, side.value, longestGap)) {
                const Box gap = stripAhead(all.area, side.value, obstacle->distance);
                const bool down = rowRunsAcross(side.value);
                addDimension(drawing, down ? Spot{gap.middle().x, gap.y} : Spot{gap.x, gap.middle().y},
                             down ? Spot{gap.middle().x, gap.bottom()} : Spot{gap.right(), gap.middle().y},
                             editor_.floor().floor.imperial, style.pixel, Ink::Accent);
            }
        }
    }

    std::optional<Advice> advice() const override { return advice_; }

    QString prompt() const override {
        return adds_ ? FloorEditor::tr("Click to place it. R turns it, and Escape cancels.") : QString();
    }

private:
    Advice judge() const {
        const Box bounds = boundsOf(moved_);
        const auto length = [this](double size) { return qs(formatLength(size, editor_.floor().floor.imperial)); };
        const QString where = FloorEditor::tr("East %1, south %2").arg(length(bounds.x), length(bounds.y));
        Advice advice{bounds.inset(-60 * pointing_.pixel, 0), Tone::Good, where};
        const auto note = [&](const Findings& findings, bool named) {
            for (const Finding& finding : findings) {
                if (toneOf(finding.severity) > advice.tone) {
                    advice.tone = toneOf(finding.severity);
                    advice.detail = qs(named ? finding.subject.name + ": " + finding.message : finding.message);
                }
            }
        };
        for (const FloorThing& thing : std::span(moved_).first(std::min(moved_.size(), mostJudged))) {
            if (thing.locked) {
                return {bounds, Tone::Bad, FloorEditor::tr("It cannot be moved"),
                        FloorEditor::tr("%1 is locked").arg(qs(thing.name))};
            }
            for (const FloorThing* other : judge_.around(thing, thing.area)) {
                if (const std::string clash = clashBetween(thing, *other); !clash.empty()) {
                    return {bounds, Tone::Bad, FloorEditor::tr("No room here"), qs(clash)};
                }
            }
            note(judge_.check(thing), moved_.size() > 1);
        }
        if (std::max(bounds.width, bounds.height) < longestJudged) {
            note(harmDoneBy(moved_, editor_.floor(), judge_), true);
        }
        return advice;
    }

    FloorEditor& editor_;
    bool adds_;
    Spot held_;
    Things originals_;
    Things moved_;
    FloorJudge judge_;
    Snapper snapper_;
    Pointing pointing_;
    Advice advice_;
};

} // namespace

ToolPointer makeMoveTool(FloorEditor& editor, Spot held) {
    return std::make_unique<MoveTool>(editor, editor.selected(), held, false);
}

ToolPointer makeAddTool(FloorEditor& editor, ThingKind kind) {
    const FloorThing specimen = specimenOf(kind, editor.workspace().site().standards);
    return std::make_unique<MoveTool>(editor, Things{specimen}, specimen.area.middle(), true);
}

} // namespace rackwright
