#include "ui/pages/floor/air_views.h"

#include "core/airflow/vents.h"
#include "ui/render/qt_text.h"
#include "ui/render/shape_painter.h"
#include "ui/widgets/block_view.h"
#include "ui/widgets/canvas_tools.h"
#include "ui/widgets/canvas_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/indicators.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollArea>
#include <QSlider>

namespace rackwright {
namespace {

constexpr double notchesPerMetre = 10;

QSlider* makePlaneSlider(const QString& name, AirLayer& layer, const AirSlice& slice) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(name);
    slider->setFixedWidth(120);
    slider->setPageStep(6);
    QObject::connect(slider, &QSlider::valueChanged, &layer,
                     [&](int notch) { layer.setSlice({slice.across, notch / notchesPerMetre}); });
    return slider;
}

void showPlane(QSlider* slider, QLabel* title, const AirLayer& layer, const AirSlice& slice) {
    const QSignalBlocker quiet(slider);
    slider->setEnabled(layer.hasMap());
    title->setText(layer.hasMap() ? qs(sliceTitle(*layer.estimate(), slice)) : QString());
    if (layer.hasMap()) {
        const air::Span& span = layer.estimate()->model.hall.bounds[slice.across];
        slider->setRange(qCeil(span.from * notchesPerMetre), qFloor(span.to * notchesPerMetre));
        slider->setValue(qRound(slice.metres * notchesPerMetre));
    }
}

/// The whole section, as large as fits, with the air under the pointer.
class SectionView : public QWidget {
public:
    explicit SectionView(AirLayer& layer) : layer_(layer) {
        setAccessibleName(AirPane::tr("Section"));
        setMouseTracking(true);
        setMinimumHeight(150);
        connect(&layer, &AirLayer::mapChanged, this, [this] { repaintAll(); });
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { repaintAll(); }
    void changeEvent(QEvent* /*event*/) override { repaintAll(); }
    void leaveEvent(QEvent* /*event*/) override { point({}); }
    void mouseMoveEvent(QMouseEvent* event) override { point(event->position()); }

    void paintEvent(QPaintEvent* /*event*/) override {
        if (!layer_.hasMap()) {
            return;
        }
        if (picture_.isNull()) {
            draw();
        }
        QPainter painter(this);
        painter.drawPixmap(0, 0, picture_);
        if (!pointer_) {
            return;
        }
        const QPointF spot = toView_.inverted().map(*pointer_);
        const std::string text =
            airTextAt(layer_.estimate()->solution.field, layer_.section().pointAt({spot.x(), spot.y()}),
                      layer_.editor().workspace().units());
        if (!text.empty()) {
            const Box box{std::min(pointer_->x() + 12, width() - 124.0), std::max(pointer_->y() - 24, 0.0), 120, 20};
            ShapePainter(theme()).paint(painter, {0,
                                                  0,
                                                  {Patch{box, Ink::Surface, 4, Ink::Border, 1},
                                                   Lettering{box, text, 12, Ink::Text, Align::Centre, true}}});
        }
    }

private:
    void point(std::optional<QPointF> pointer) {
        pointer_ = pointer;
        update();
    }

    void repaintAll() {
        picture_ = {};
        update();
    }

    void draw() {
        constexpr int margin = 6;
        const Box room = layer_.section().boxOf(layer_.estimate()->model.hall.bounds);
        const double scale =
            std::min(std::max(1, width() - 2 * margin) / room.width, (height() - 2 * margin) / room.height);
        toView_ = QTransform::fromTranslate(width() / 2.0, height() / 2.0)
                      .scale(scale, scale)
                      .translate(-room.middle().x, -room.middle().y);
        picture_ = QPixmap(size() * devicePixelRatio());
        picture_.setDevicePixelRatio(devicePixelRatio());
        picture_.fill(Qt::transparent);
        QPainter painter(&picture_);
        painter.setTransform(toView_);
        ShapePainter(theme()).paintWithin(painter, drawSection(*layer_.estimate(), layer_.section(), {1 / scale}),
                                          room);
    }

    AirLayer& layer_;
    QPixmap picture_;
    QTransform toView_;
    std::optional<QPointF> pointer_;
};

void onAnyChange(AirLayer& layer, QObject* owner, const std::function<void()>& refresh) {
    QObject::connect(&layer, &AirLayer::mapChanged, owner, refresh);
    QObject::connect(&layer, &AirLayer::changed, owner, refresh);
}

} // namespace

AirBar::AirBar(AirLayer& layer, CanvasView& map)
    : layer_(layer), map_(map), height_(makePlaneSlider(tr("Height of the map"), layer, layer.level())),
      title_(makeLabel({}, TextRole::Muted)), status_(makeLabel({}, TextRole::Heading)) {
    QHBoxLayout* row = makeRow(this, 0, 10);
    row->setContentsMargins(14, 5, 14, 2);
    row->addWidget(makeLabel(qs(air::screeningLabel), TextRole::Heading));
    row->addWidget(height_);
    row->addWidget(title_);
    status_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addWidget(status_, 1);
    map.viewport()->installEventFilter(this);
    onAnyChange(layer, this, [this] { refresh(); });
    hide();
}

bool AirBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave) {
        const auto* move = dynamic_cast<QMouseEvent*>(event);
        pointer_ = move != nullptr ? std::optional(map_.sceneAt(move->position())) : std::nullopt;
        if (isVisible()) {
            refresh();
        }
    }
    return false;
}

void AirBar::refresh() {
    setVisible(layer_.shown());
    showPlane(height_, title_, layer_, layer_.level());
    if (layer_.solving() || !layer_.hasMap()) {
        status_->setText(layer_.solving() ? tr("Updating…") : tr("No map"));
    } else {
        status_->setText(pointer_ ? qs(airTextAt(layer_.estimate()->solution.field, layer_.level().pointAt(*pointer_),
                                                 layer_.editor().workspace().units()))
                                  : QString());
    }
}

AirPane::AirPane(AirLayer& layer, QWidget* findings)
    : layer_(layer), tools_(new QWidget), sectionTools_(new QWidget),
      position_(makePlaneSlider(tr("Place of the section"), layer, layer.section())),
      title_(makeLabel({}, TextRole::Muted)), inlets_(new BlockView(tr("Inlets"))),
      coolers_(new BlockView(tr("Coolers"))),
      views_{new SectionView(layer), makeScroller(inlets_), makeScroller(coolers_), findings} {
    QVBoxLayout* column = makeColumn(this, 0, 2);
    column->addWidget(tools_);
    for (QWidget* view : views_) {
        column->addWidget(view, 1);
    }
    QHBoxLayout* planes = makeRow(sectionTools_);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    title_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    planes->addWidget(title_, 1);
    planes->addWidget(position_);
    planes->addWidget(makeButton(tr("Turn the section"), ButtonRole::Link, [this] {
        if (const std::size_t across = 1 - layer_.section().across; layer_.hasMap()) {
            layer_.setSlice({across, layer_.estimate()->model.hall.bounds[across].middle()});
        }
    }));
    QHBoxLayout* row = makeRow(tools_);
    row->setContentsMargins(4, 4, 10, 0);
    row->addWidget(makeSegments("floor/air-pane", {tr("Section"), tr("Inlets"), tr("Coolers"), tr("Findings")},
                                [this](int index) {
                                    view_ = static_cast<std::size_t>(index);
                                    fillTables();
                                    refresh();
                                }),
                   0, Qt::AlignLeft);
    row->addWidget(sectionTools_, 1);
    inlets_->setRowAction([this](std::size_t index) { layer_.editor().select({{racks_.at(index).value}}); });
    connect(&layer, &AirLayer::mapChanged, this, [this] { fillTables(); });
    onAnyChange(layer, this, [this] { refresh(); });
}

void AirPane::fillTables() {
    racks_.clear();
    const bool inlets = layer_.hasMap() && view_ == 1;
    const bool coolers = layer_.hasMap() && view_ == 2;
    inlets_->setBlocks(inlets ? std::vector<Block>{inletTable(*layer_.estimate(), layer_.readings())}
                              : std::vector<Block>());
    coolers_->setBlocks(coolers ? std::vector<Block>{coolerTable(*layer_.estimate())} : std::vector<Block>());
    for (const air::RackInlet* rack : inlets ? layer_.estimate()->worstFirst() : std::vector<const air::RackInlet*>()) {
        racks_.push_back(*rack->facts.id);
    }
}

void AirPane::refresh() {
    const std::size_t shown = layer_.shown() ? view_ : views_.size() - 1;
    for (std::size_t index = 0; index < views_.size(); ++index) {
        views_[index]->setVisible(index == shown);
    }
    tools_->setVisible(layer_.shown());
    sectionTools_->setVisible(shown == 0);
    showPlane(position_, title_, layer_, layer_.section());
    const auto marked = std::ranges::find(racks_, layer_.editor().workspace().selection().rack.value_or(RackId{}));
    inlets_->markRow(marked == racks_.end() ? std::nullopt
                                            : std::optional(static_cast<std::size_t>(marked - racks_.begin())));
}

AirPanel::AirPanel(AirLayer& layer) : InspectorPanel(layer.editor().workspace()), layer_(layer) {
    rebuild([this] {
        follow([this] {
            const Banner headline = layer_.estimate() != nullptr ? airHeadline(*layer_.estimate())
                                                                 : Banner{.title = tr("Estimating…").toStdString()};
            setTitles(qs(headline.title), qs(headline.detail));
        });
        addRack();
        addRoom();
    });
    onAnyChange(layer, this, [this] { reread(); });
}

void AirPanel::addRack() {
    auto* card = new QWidget;
    QVBoxLayout* column = makeColumn(card, 0, 5);
    column->setContentsMargins(0, 10, 0, 0);
    QLabel* name = makeParagraph({}, TextRole::Heading);
    auto* state = new Pill;
    QHBoxLayout* head = makeRow();
    head->addWidget(name, 1);
    head->addWidget(state);
    column->addLayout(head);
    auto* figures = new FactList;
    column->addWidget(figures);
    QVBoxLayout* remedies = makeColumn(nullptr, 0, 3);
    column->addLayout(remedies);
    form().addWide(card);
    follow([=, this] {
        const air::RackInlet* rack = layer_.rackInHand();
        card->setVisible(rack != nullptr);
        clearLayout(remedies);
        if (rack != nullptr) {
            name->setText(tr("Inlets of %1").arg(qs(rack->name)));
            state->setStatus(Tone::Warn, qs(labelOf(rack->state)));
            state->setVisible(rack->isHotSpot());
            figures->setFacts(inletFigures(*rack, layer_.readings(), layer_.editor().workspace().units()));
            showRemedies(remedies);
        }
    });
}

void AirPanel::showRemedies(QVBoxLayout* column) {
    const air::RackInlet& rack = *layer_.rackInHand();
    if (!rack.isHotSpot()) {
        return;
    }
    column->addSpacing(6);
    column->addWidget(makeLabel(tr("Remedies to try"), TextRole::Section));
    const auto& remedies = layer_.remedies();
    if (!remedies || remedies->empty()) {
        const QString advice = qs(air::adviceFor(*layer_.estimate(), rack));
        column->addWidget(makeParagraph(
            remedies ? tr("No single edit near it helps. %1.").arg(advice) : tr("Trying each…"), TextRole::Muted));
        return;
    }
    for (std::size_t index = 0; index < remedies->size(); ++index) {
        QPushButton* button =
            makeButton(withoutMnemonic(qs((*remedies)[index].title)), ButtonRole::Plain, [this, index] {
                // The button is about to go, and the keyboard would go with it.
                parentWidget()->setFocus();
                layer_.applyRemedy(index);
            });
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        column->addWidget(button);
        column->addWidget(makeParagraph(qs(remedyOutcome((*remedies)[index], layer_.editor().workspace().units())),
                                        TextRole::Caption));
        column->addSpacing(3);
    }
}

void AirPanel::addRoom() {
    FloorEditor& editor = layer_.editor();
    addFacts(tr("Room"), [this] { return layer_.hasMap() ? airFigures(*layer_.estimate()) : Working(); });
    form().addChoice(
        tr("Raised floor"), [] { return Form::Choices{{"", tr("Assumed")}, {"yes", tr("Yes")}, {"no", tr("No")}}; },
        [&] {
            const std::optional<bool> raised = editor.floor().floor.raised;
            if (raised) {
                return *raised ? "yes" : "no";
            }
            return "";
        },
        [&](const std::string& key) {
            return editor.changeFloor(tr("Change the raised floor"), [&](Floor& floor) {
                floor.raised = key.empty() ? std::nullopt : std::optional(key == "yes");
            });
        });
    form().addFlag(
        tr("Append the map to the audit"), [&] { return editor.floor().floor.mapInAudit; },
        [&](const bool& wanted) {
            return editor.changeFloor(tr("Change the audit's appendix"),
                                      [&](Floor& floor) { floor.mapInAudit = wanted; });
        });

    form().addSection(tr("What it assumes"));
    QPushButton* place = makeButton(tr("Place the assumed tiles and returns"), ButtonRole::Link, [&] {
        editor.report(editor.apply(tr("Place the assumed tiles and returns"), air::withAssumedVents));
    });
    place->setToolTip(tr("They can then be dragged, resized and removed"));
    form().addWide(place);
    follow([=, this] {
        place->setVisible(layer_.estimate() != nullptr && !layer_.estimate()->model.assumedVents.empty());
    });
    addNote([this] {
        QStringList lines;
        for (const std::string& caveat :
             layer_.estimate() != nullptr ? airCaveats(*layer_.estimate()) : std::vector<std::string>()) {
            lines.append("• " + qs(caveat));
        }
        return lines.join('\n');
    });
}

AirSide::AirSide(AirLayer& layer, QWidget* inspector)
    : layer_(layer), head_(new QWidget), panel_(new AirPanel(layer)), inspector_(inspector) {
    dress(head_, Surface::Panel, Edge::Left);
    QVBoxLayout* column = makeColumn(this, 0, 0);
    column->addWidget(head_);
    column->addWidget(panel_, 1);
    column->addWidget(inspector, 1);
    setFixedWidth(panel_->maximumWidth());
    QHBoxLayout* row = makeRow(head_);
    row->setContentsMargins(10, 8, 10, 0);
    const auto turnTo = [this](int index) {
        onProperties_ = index == 1;
        refresh();
    };
    row->addWidget(makeSegments("floor/air-side", {tr("Estimate"), tr("Properties")}, turnTo), 0, Qt::AlignLeft);
    inspector->installEventFilter(this);
    connect(&layer, &AirLayer::mapChanged, this, &AirSide::refresh);
}

bool AirSide::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::ShowToParent && layer_.shown() && !onProperties_) {
        head_->findChildren<QPushButton*>().back()->click();
    }
    return false;
}

void AirSide::refresh() {
    const bool estimate = layer_.shown() && !onProperties_;
    head_->setVisible(layer_.shown());
    panel_->setVisible(estimate);
    inspector_->setVisible(!estimate);
}

} // namespace rackwright
