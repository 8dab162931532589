#pragma once

#include "ui/render/pagination.h"

#include <QAbstractScrollArea>

namespace rackwright {

/// Sheets of paper, one below the other. Only those in view are painted.
class PagePreview : public QAbstractScrollArea {
    Q_OBJECT

public:
    PagePreview();

    void setPages(Pages pages);
    const Pages& pages() const { return pages_; }
    void goTo(const Bookmark& mark);
    /// The index of the sheet at the middle of the view.
    std::size_t pageInView() const;

signals:
    void scrolled();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    QSize sheetSize() const;
    QRect sheetRect(std::size_t page) const;
    void measure();

    Pages pages_;
};

} // namespace rackwright
