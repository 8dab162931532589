#pragma once

#include "core/document/drawings/shading.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSplitter;

// What surrounds a drawing, on the Racks page and on the Floor page.
namespace rackwright {

class CanvasView;

/// The line beneath a drawing: its legend, and buttons to zoom it.
class LegendBar : public QWidget {
    Q_OBJECT

public:
    explicit LegendBar(CanvasView* view);

    void setLegend(const Legend& legend);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Legend legend_;
    QWidget* firstButton_ = nullptr;
};

/// Says beside something that is being dragged what letting go would do.
class DragTip : public QWidget {
public:
    explicit DragTip(QWidget* parent);

    void showBeside(const QRect& ghost, Tone tone, const QString& headline, const QString& detail,
                    const QString& note = {});

private:
    QLabel* headline_;
    QLabel* detail_;
    QLabel* note_;
    std::optional<Tone> tone_;
};

/// A drop-down for a row of tools, no wider than `width`.
QComboBox* makePicker(const QString& name, int width, const std::function<void(int)>& picked);
/// Replaces its entries only if they differ, so that an open list stays open.
void setEntries(QComboBox* picker, const QStringList& entries, int current);

/// Buttons of which one is down. The choice is remembered between runs under `part`, and `chosen` is told it at once.
QWidget* makeSegments(const QString& part, const QStringList& names, const std::function<void(int)>& chosen);

/// A drawing above a table. Where the divider is left is remembered under `part`.
QSplitter* makeSplit(const QString& part, QWidget* above, QWidget* below, double shareAbove = 0.79);

} // namespace rackwright
