#pragma once

#include "core/records/readings_review.h"

#include <QWidget>

namespace rackwright {

/// The chart of one series. The pointer reads off any sample.
class ReadingView : public QWidget {
public:
    ReadingView();

    void setReview(std::optional<ReadingReview> review);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    std::optional<ReadingReview> review_;
    /// In the drawing's millimetres.
    std::optional<double> pointer_;
};

} // namespace rackwright
