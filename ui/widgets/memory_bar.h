#pragma once

#include "core/workload/sizing.h"

#include <QWidget>

namespace rackwright {

/// What fills some memory, as one bar over a legend that names every part with its size.
class MemoryBar : public QWidget {
public:
    MemoryBar();

    /// With no free memory given, the parts fill the bar.
    void setParts(std::vector<MemoryPart> parts, std::optional<Bytes> free = {});

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Where each part's legend entry goes at that width.
    std::vector<QRect> legendAt(int width) const;

    std::vector<MemoryPart> parts_;
    QStringList captions_;
};

} // namespace rackwright
