#include "ui/pages/documents/page_preview.h"

#include "ui/render/shape_painter.h"
#include "ui/widgets/appearance.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

#include <algorithm>

namespace rackwright {
namespace {

constexpr int gap = 16;

} // namespace

PagePreview::PagePreview() {
    setAccessibleName(tr("Preview of the pages"));
    setFrameShape(QFrame::NoFrame);
    verticalScrollBar()->setSingleStep(40);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &PagePreview::scrolled);
}

void PagePreview::setPages(Pages pages) {
    pages_ = std::move(pages);
    measure();
    viewport()->update();
}

void PagePreview::goTo(const Bookmark& mark) {
    const QRect sheet = sheetRect(mark.page);
    verticalScrollBar()->setValue(verticalScrollBar()->value() + sheet.top() +
                                  qRound(mark.y * sheet.width() / pages_.sheets.front().width) - gap);
}

std::size_t PagePreview::pageInView() const {
    const int page = (verticalScrollBar()->value() + viewport()->height() / 2) / (sheetSize().height() + gap);
    return std::min(static_cast<std::size_t>(page), std::max<std::size_t>(pages_.sheets.size(), 1) - 1);
}

void PagePreview::resizeEvent(QResizeEvent* /*event*/) {
    measure();
}

void PagePreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().colour(Ink::Canvas));
    for (std::size_t page = 0; page < pages_.sheets.size(); ++page) {
        if (const QRect sheet = sheetRect(page); sheet.intersects(viewport()->rect())) {
            const double scale = sheet.width() / pages_.sheets[page].width;
            painter.fillRect(sheet.adjusted(-1, -1, 1, 1), theme().colour(Ink::Border));
            painter.fillRect(sheet, pages_.theme.colour(Ink::Surface));
            painter.translate(sheet.topLeft());
            painter.scale(scale, scale);
            pages_.paint(painter, page);
            painter.resetTransform();
        }
    }
}

void PagePreview::mousePressEvent(QMouseEvent* event) {
    for (const PageLink& link : pages_.links) {
        const QRect sheet = sheetRect(link.page);
        if (rectOf(link.box).contains((event->position() - sheet.topLeft()) * pages_.sheets.front().width /
                                      sheet.width())) {
            goTo(pages_.bookmarks.at(link.bookmark));
            return;
        }
    }
}

QSize PagePreview::sheetSize() const {
    const int wide = std::clamp(width() - 3 * gap, 200, 860);
    return {wide,
            pages_.sheets.empty() ? 0 : qRound(wide * pages_.sheets.front().height / pages_.sheets.front().width)};
}

QRect PagePreview::sheetRect(std::size_t page) const {
    const QSize size = sheetSize();
    return {QPoint((viewport()->width() - size.width()) / 2,
                   gap + static_cast<int>(page) * (size.height() + gap) - verticalScrollBar()->value()),
            size};
}

void PagePreview::measure() {
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setRange(0, static_cast<int>(pages_.sheets.size()) * (sheetSize().height() + gap) + gap -
                                         viewport()->height());
}

} // namespace rackwright
