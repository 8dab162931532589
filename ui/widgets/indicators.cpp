#include "ui/widgets/indicators.h"

#include "ui/widgets/controls.h"
#include "ui/workspace/item_roles.h"

#include <QPainter>

namespace rackwright {
namespace {

QFont pillFont() {
    return theme().font(theme().size("caption"), true);
}

QFont meterLabelFont() {
    return theme().font(theme().size("caption"));
}

QFont meterFigureFont() {
    return theme().font(theme().size("body"), true);
}

void fillRounded(QPainter& painter, const QRectF& area, Ink ink) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().colour(ink));
    painter.drawRoundedRect(area, area.height() / 2, area.height() / 2);
    painter.restore();
}

} // namespace

void paintBar(QPainter& painter, const QRectF& bar, double share, Ink ink) {
    fillRounded(painter, bar, Ink::Track);
    if (share > 0) {
        fillRounded(
            painter,
            {bar.topLeft(), QSizeF(std::min(std::max(bar.width() * share, bar.height()), bar.width()), bar.height())},
            ink);
    }
}

QSize pillSize(Tone tone, const QString& text) {
    return {QFontMetrics(pillFont()).horizontalAdvance(qs(withSign(tone, text.toStdString()))) + 24, 24};
}

void paintPill(QPainter& painter, const QRect& area, Tone tone, const QString& text, Qt::Alignment side) {
    const QSize size = pillSize(tone, text);
    const QRect pill(QPoint(side == Qt::AlignLeft ? area.left() : area.right() + 1 - size.width(),
                            area.top() + (area.height() - size.height()) / 2),
                     size);
    fillRounded(painter, pill, styleOf(tone).background);
    painter.save();
    painter.setFont(pillFont());
    painter.setPen(theme().colour(styleOf(tone).text));
    painter.drawText(pill, Qt::AlignCenter, qs(withSign(tone, text.toStdString())));
    painter.restore();
}

void Pill::setStatus(Tone tone, const QString& text) {
    tone_ = tone;
    text_ = text;
    setAccessibleName(text);
    updateGeometry();
    update();
}

void Pill::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintPill(painter, rect(), tone_, text_, Qt::AlignLeft);
}

Meter::Meter(const Budget& budget) {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setBudget(budget);
}

void Meter::setBudget(const Budget& budget) {
    budget_ = budget;
    setAccessibleName(qs(budget.label));
    setAccessibleDescription(qs(budget.ratioText() + ", " + budget.marginText()));
    setToolTip(plainTip(qs(budget.label + ": " + budget.marginText())));
    updateGeometry();
    update();
}

void Meter::setStacked(bool stacked) {
    stacked_ = stacked;
    updateGeometry();
    update();
}

QString Meter::figures() const {
    return qs(budget_.state() == BudgetState::Over ? withSign(Tone::Bad, budget_.ratioText()) : budget_.ratioText());
}

QSize Meter::sizeHint() const {
    const int label = QFontMetrics(meterLabelFont()).horizontalAdvance(qs(budget_.label));
    const QSize least = minimumSizeHint();
    return least.expandedTo(
        {stacked_ ? std::clamp(label + 2, 110, 150) : std::max(150, least.width() + label + 10), 0});
}

QSize Meter::minimumSizeHint() const {
    return {QFontMetrics(meterFigureFont()).horizontalAdvance(figures()) + 2, stacked_ ? 41 : 26};
}

void Meter::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRect text(0, 0, width(), 18);
    painter.setFont(meterLabelFont());
    painter.setPen(theme().colour(Ink::Muted));
    painter.drawText(text, Qt::AlignLeft | Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(qs(budget_.label), Qt::ElideRight,
                                                      stacked_ ? width() : width() - minimumSizeHint().width() - 4));
    painter.setFont(meterFigureFont());
    painter.setPen(theme().colour(budget_.state() == BudgetState::Over ? Ink::Bad : Ink::Text));
    painter.translate(0, stacked_ ? 15 : 0);
    painter.drawText(text, (stacked_ ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter, figures());
    paintBar(painter, QRectF(0, 21, width(), 5), budget_.share(), inkOf(budget_.state()));
}

FactList::FactList(const Working& facts) : column_(makeColumn(this, 0, 7)) {
    setFacts(facts);
}

void FactList::setFacts(const Working& facts) {
    constexpr int longLine = 44;
    if (facts == facts_) {
        return;
    }
    facts_ = facts;
    clearLayout(column_);
    for (const Step& fact : facts) {
        QLabel* value = makeParagraph(qs(fact.value));
        const bool stacked = qs(fact.label).size() + value->text().size() > longLine;
        value->setTextInteractionFlags(Qt::TextSelectableByMouse);
        value->setAlignment(Qt::AlignTop | (stacked ? Qt::AlignLeft : Qt::AlignRight));
        QBoxLayout* line = stacked ? static_cast<QBoxLayout*>(makeColumn(nullptr, 0, 2)) : makeRow(nullptr, 0, 10);
        line->addWidget(makeLabel(qs(fact.label), TextRole::Muted), 0, Qt::AlignTop);
        line->addWidget(value, stacked ? 0 : 1);
        column_->addLayout(line);
    }
}

} // namespace rackwright
