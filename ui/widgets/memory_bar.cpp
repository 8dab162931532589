#include "ui/widgets/memory_bar.h"

#include "core/base/format.h"
#include "ui/widgets/appearance.h"

#include <QPainter>
#include <QPainterPath>

namespace rackwright {
namespace {

constexpr int barHeight = 18;
constexpr int lineHeight = 18;
constexpr int swatchWidth = 13;

QFont legendFont() {
    return theme().font(theme().size("caption"));
}

Ink inkOfPart(std::string_view label) {
    static const std::map<std::string_view, Ink> inks{{"KV cache", Ink::Gpu},       {"Gradients", Ink::Network},
                                                      {"Optimizer", Ink::Facility}, {"Activations", Ink::WarnFill},
                                                      {"Runtime", Ink::Panel},      {"Free", Ink::Track}};
    const auto found = inks.find(label);
    return found != inks.end() ? found->second : Ink::Accent;
}

} // namespace

MemoryBar::MemoryBar() {
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setAccessibleName(tr("Memory breakdown"));
}

void MemoryBar::setParts(std::vector<MemoryPart> parts, std::optional<Bytes> free) {
    parts_ = std::move(parts);
    if (free) {
        parts_.push_back({"Free", *free});
    }
    captions_.clear();
    for (const MemoryPart& part : parts_) {
        captions_ << qs(part.label + " " + formatBytes(part.size));
    }
    setAccessibleDescription(captions_.join(", "));
    updateGeometry();
    update();
}

std::vector<QRect> MemoryBar::legendAt(int width) const {
    const QFontMetrics metrics(legendFont());
    std::vector<QRect> places;
    QPoint next(0, barHeight + 4);
    for (const QString& caption : captions_) {
        const int needed = swatchWidth + metrics.horizontalAdvance(caption) + 2;
        if (next.x() > 0 && next.x() + needed > width) {
            next = {0, next.y() + lineHeight};
        }
        places.emplace_back(next, QSize(needed, lineHeight));
        next.rx() += needed + 10;
    }
    return places;
}

int MemoryBar::heightForWidth(int width) const {
    return parts_.empty() ? 0 : legendAt(width).back().bottom() + 1;
}

QSize MemoryBar::sizeHint() const {
    return {200, barHeight + 4 + lineHeight};
}

void MemoryBar::paintEvent(QPaintEvent* /*event*/) {
    Bytes total = bytes(1);
    for (const MemoryPart& part : parts_) {
        total += part.size;
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(legendFont());
    QPainterPath outline;
    outline.addRoundedRect(QRectF(0, 0, width(), barHeight), 4, 4);
    const std::vector<QRect> legend = legendAt(width());
    double left = 0;
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        const QColor colour = theme().colour(inkOfPart(parts_[index].label));
        const double length = width() * (parts_[index].size / total);
        QPainterPath segment;
        segment.addRect(left, 0, length, barHeight);
        painter.fillPath(segment.intersected(outline), colour);
        left += length;

        QPainterPath swatch;
        swatch.addRoundedRect(QRectF(legend[index].left(), legend[index].center().y() - 3, 8, 8), 2, 2);
        painter.fillPath(swatch, colour);
        painter.setPen(theme().colour(Ink::Muted));
        painter.drawText(legend[index].adjusted(swatchWidth, 0, 0, 0), Qt::AlignVCenter,
                         captions_[static_cast<int>(index)]);
    }
}

} // namespace rackwright
