#pragma once

#include "core/base/working.h"
#include "core/findings/budget.h"
#include "ui/widgets/appearance.h"

#include <QWidget>

class QVBoxLayout;

// Widgets that only show a figure or a status.
namespace rackwright {

/// A rounded bar, filled to `share` of its width.
void paintBar(QPainter& painter, const QRectF& bar, double share, Ink ink);

/// The tone's sign and `text` on the tone's colour, centred in the height of `area`.
void paintPill(QPainter& painter, const QRect& area, Tone tone, const QString& text, Qt::Alignment side);
QSize pillSize(Tone tone, const QString& text);

class Pill : public QWidget {
public:
    void setStatus(Tone tone, const QString& text);
    QSize sizeHint() const override { return pillSize(tone_, text_); }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone tone_ = Tone::Neutral;
    QString text_;
};

/// A budget's label and figures over its bar.
class Meter : public QWidget {
public:
    explicit Meter(const Budget& budget = {});

    void setBudget(const Budget& budget);
    /// Puts the label on a line of its own, where width is short.
    void setStacked(bool stacked);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString figures() const;

    Budget budget_;
    bool stacked_ = false;
};

/// Labels down the left and their values down the right. A long value goes on its own lines.
class FactList : public QWidget {
public:
    explicit FactList(const Working& facts = {});

    void setFacts(const Working& facts);

private:
    Working facts_;
    QVBoxLayout* column_;
};

} // namespace rackwright
