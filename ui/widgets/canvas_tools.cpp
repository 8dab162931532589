#include "ui/widgets/canvas_tools.h"

#include "ui/widgets/canvas_view.h"
#include "ui/widgets/controls.h"
#include "ui/workspace/item_roles.h"
#include "ui/workspace/preferences.h"

#include <QAbstractItemView>
#include <QButtonGroup>
#include <QComboBox>
#include <QPainter>
#include <QSplitter>

namespace rackwright {

LegendBar::LegendBar(CanvasView* view) {
    constexpr double step = 1.4;
    setAccessibleName(tr("Legend"));
    QHBoxLayout* row = makeRow(this, 0, 0);
    row->setContentsMargins(0, 0, 8, 1);
    row->addStretch();
    const auto add = [&](const QString& text, const QString& name, const std::function<void()>& action) {
        QPushButton* button = makeButton(text, ButtonRole::Tab, action);
        button->setAccessibleName(name);
        button->setToolTip(name);
        row->addWidget(button);
        return button;
    };
    firstButton_ = add("−", tr("Zoom out"), [view] { view->zoomBy(1 / step); });
    add("+", tr("Zoom in"), [view] { view->zoomBy(step); });
    add(tr("Fit"), tr("Fit everything"), [view] { view->fitAll(); });
    QPushButton* map = add(tr("Map"), tr("Show a minimap while much is out of sight"), {});
    map->setCheckable(true);
    map->setChecked(!preferences::layoutOf("no-minimap").toBool());
    view->setMinimapWanted(map->isChecked());
    connect(map, &QPushButton::toggled, view, [view](bool wanted) {
        preferences::setLayoutOf("no-minimap", !wanted);
        view->setMinimapWanted(wanted);
    });
}

void LegendBar::setLegend(const Legend& legend) {
    legend_ = legend;
    QStringList labels;
    for (const LegendEntry& entry : legend) {
        labels.append(qs(entry.label));
    }
    setAccessibleDescription(labels.join(", "));
    setToolTip(plainTip(labels.join('\n')));
    update();
}

void LegendBar::paintEvent(QPaintEvent* /*event*/) {
    constexpr int margin = 14;
    constexpr int swatch = 13;
    constexpr int gap = 10;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(theme().font(theme().size("small")));
    const auto widthWith = [&](int widest) {
        int total = margin;
        for (const LegendEntry& entry : legend_) {
            total += swatch + gap + std::min(widest, painter.fontMetrics().horizontalAdvance(qs(entry.label)));
        }
        return total;
    };
    int widest = 220;
    while (widest > 20 && widthWith(widest) > firstButton_->x()) {
        widest -= 5;
    }
    int x = margin;
    for (const LegendEntry& entry : legend_) {
        const QString text = painter.fontMetrics().elidedText(qs(entry.label), Qt::ElideRight, widest);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().colour(entry.ink));
        painter.drawRoundedRect(QRect(x, height() / 2 - 5, 9, 9), 2, 2);
        painter.setPen(theme().colour(Ink::Muted));
        painter.drawText(QRect(x + swatch, 0, widest + gap, height() - 1), Qt::AlignVCenter | Qt::TextSingleLine, text);
        x += swatch + gap + painter.fontMetrics().horizontalAdvance(text);
    }
}

DragTip::DragTip(QWidget* parent)
    : QWidget(parent), headline_(makeParagraph({}, TextRole::Heading)), detail_(makeParagraph({})),
      note_(makeParagraph({}, TextRole::Caption)) {
    dress(this, Surface::Tip);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    QVBoxLayout* column = makeColumn(this, 11, 3);
    for (QLabel* line : {headline_, detail_, note_}) {
        column->addWidget(line);
    }
    hide();
}

void DragTip::showBeside(const QRect& ghost, Tone tone, const QString& headline, const QString& detail,
                         const QString& note) {
    constexpr int wide = 270;
    headline_->setText(qs(withSign(tone, headline.toStdString())));
    if (std::exchange(tone_, tone) != tone) {
        // The tip is dark in both themes.
        headline_->setStyleSheet("color: " + Theme::of(Shade::Dark).colour(styleOf(tone).text).name());
    }
    for (const auto& [label, text] : {std::pair(detail_, detail), {note_, note}}) {
        label->setText(text);
        label->setVisible(!text.isEmpty());
    }
    resize(wide, heightForWidth(wide));
    const QRect room = parentWidget()->rect();
    const int x =
        ghost.right() + 20 + wide <= room.right() ? ghost.right() + 20 : std::max(0, ghost.left() - 24 - wide);
    move(x, std::clamp(ghost.center().y() - height() - 14, 0, std::max(0, room.height() - height())));
    raise();
    show();
}

QComboBox* makePicker(const QString& name, int width, const std::function<void(int)>& picked) {
    QComboBox* picker = makeChoiceBox(name);
    picker->setToolTip(name);
    picker->setFocusPolicy(Qt::TabFocus);
    picker->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    picker->setMinimumWidth(width / 2);
    picker->setMaximumWidth(width);
    picker->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    picker->view()->setMinimumWidth(230);
    QObject::connect(picker, &QComboBox::activated, picker, picked);
    return picker;
}

void setEntries(QComboBox* picker, const QStringList& entries, int current) {
    if (picker->property("entries").toStringList() != entries) {
        picker->setProperty("entries", entries);
        picker->clear();
        picker->addItems(entries);
    }
    picker->setCurrentIndex(current);
}

QWidget* makeSegments(const QString& part, const QStringList& names, const std::function<void(int)>& chosen) {
    auto* segments = new QWidget;
    auto* group = new QButtonGroup(segments);
    QHBoxLayout* row = makeRow(segments, 0, 0);
    for (const QString& name : names) {
        QPushButton* button = makeButton(name, ButtonRole::Tab);
        button->setCheckable(true);
        group->addButton(button, row->count());
        row->addWidget(button);
    }
    const int first = std::clamp(preferences::layoutOf(part).toInt(), 0, row->count() - 1);
    group->button(first)->setChecked(true);
    chosen(first);
    QObject::connect(group, &QButtonGroup::idClicked, segments, [=](int index) {
        preferences::setLayoutOf(part, index);
        chosen(index);
    });
    return segments;
}

QSplitter* makeSplit(const QString& part, QWidget* above, QWidget* below, double shareAbove) {
    auto* split = new QSplitter(Qt::Vertical);
    split->setHandleWidth(1);
    split->addWidget(above);
    split->addWidget(below);
    split->setChildrenCollapsible(false);
    split->setSizes({qRound(1000 * shareAbove), qRound(1000 * (1 - shareAbove))});
    split->restoreState(preferences::layoutOf(part).toByteArray());
    QObject::connect(split, &QSplitter::splitterMoved, split,
                     [=] { preferences::setLayoutOf(part, split->saveState()); });
    return split;
}

} // namespace rackwright
