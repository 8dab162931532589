#pragma once

#include "core/plan/site.h"

#include <QAbstractScrollArea>

namespace rackwright {

/// Elevations side by side, scrolled sideways. Only those in view are drawn, so there may be any number.
class RackStrip : public QAbstractScrollArea {
public:
    RackStrip();

    void setRacks(std::vector<Shared<Rack>> racks, Standards standards);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void fit();

    std::vector<Shared<Rack>> racks_;
    Standards standards_;
    /// Pixels to the millimetre.
    double scale_ = 1;
};

} // namespace rackwright
