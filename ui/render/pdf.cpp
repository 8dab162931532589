#include "ui/render/pdf.h"

#include "core/io/safe_write.h"
#include "ui/render/pdf_outline.h"
#include "ui/render/qt_text.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace rackwright {

bool printPages(const Pages& pages, std::size_t first, std::size_t end, QPagedPaintDevice& device,
                const PageProgress& progress) {
    QPainter painter;
    if (!painter.begin(&device)) {
        return false;
    }
    constexpr double millimetresInInch = 25.4;
    const Drawing& sheet = pages.sheets.front();
    const QSizeF paper = device.pageLayout().fullRect(QPageLayout::Millimeter).size();
    const double shrink = std::min({1.0, paper.width() / sheet.width, paper.height() / sheet.height});
    painter.scale(shrink * device.logicalDpiX() / millimetresInInch, shrink * device.logicalDpiY() / millimetresInInch);
    for (std::size_t page = first; page < end; ++page) {
        if ((page > first && !device.newPage()) ||
            (progress && !progress(static_cast<double>(page - first) / static_cast<double>(end - first)))) {
            return false;
        }
        pages.paint(painter, page);
    }
    return painter.end();
}

Result<void> writePdf(const Document& document, Paper paper, const QString& path, const PageProgress& progress) {
    const Pages pages = paginate(document, paper);
    QBuffer plain;
    plain.open(QIODevice::WriteOnly);
    QPdfWriter writer(&plain);
    writer.setTitle(qs(document.title));
    writer.setCreator("Rackwright");
    writer.setPageSize(QPageSize(paper == Paper::A4 ? QPageSize::A4 : QPageSize::Letter));
    writer.setPageMargins({});
    if (!printPages(pages, 0, pages.sheets.size(), writer, progress)) {
        return fail(Error{"was not written, since its pages were not finished"}.at(path.toStdString()));
    }
    return withOutline(plain.data(), pages).and_then([&](const QByteArray& bytes) { return saveBytes(bytes, path); });
}

Result<void> saveBytes(const QByteArray& bytes, const QString& path) {
    return writeWholeFile(path, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

} // namespace rackwright
