#include "ui/render/pdf_outline.h"

#include <qpdf/QPDF.hh>
#include <qpdf/QPDFWriter.hh>

namespace rackwright {
namespace {

using Object = QPDFObjectHandle;

constexpr double pointsInMillimetre = 72 / 25.4;

double fromTheBottom(const Pages& pages, double y) {
    return (pages.sheets.front().height - y) * pointsInMillimetre;
}

Object destinationOf(const Bookmark& mark, const Pages& pages, QPDF& pdf) {
    return Object::newArray({pdf.getAllPages().at(mark.page), Object::newName("/XYZ"), Object::newNull(),
                             Object::newReal(fromTheBottom(pages, mark.y - 3), 1), Object::newNull()});
}

/// A chapter starts closed, which its negative count says.
void addChild(Object parent, Object child, bool open) {
    child.replaceKey("/Parent", parent);
    if (parent.hasKey("/Last")) {
        parent.getKey("/Last").replaceKey("/Next", child);
        child.replaceKey("/Prev", parent.getKey("/Last"));
    } else {
        parent.replaceKey("/First", child);
    }
    parent.replaceKey("/Last", child);
    const long long count = parent.hasKey("/Count") ? parent.getKey("/Count").getIntValue() : 0;
    parent.replaceKey("/Count", Object::newInteger(count + (open ? 1 : -1)));
}

void addBookmarks(QPDF& pdf, const Pages& pages) {
    const Object root = pdf.makeIndirectObject(Object::parse("<< /Type /Outlines >>"));
    std::optional<Object> chapter;
    for (const Bookmark& mark : pages.bookmarks) {
        const Object item = pdf.makeIndirectObject(Object::newDictionary(
            {{"/Title", Object::newUnicodeString(mark.heading.text)}, {"/Dest", destinationOf(mark, pages, pdf)}}));
        const bool opensChapter = mark.heading.level == Heading::Level::Chapter;
        const bool nested = chapter && !opensChapter;
        addChild(nested ? *chapter : root, item, !nested);
        chapter = opensChapter ? item : chapter;
    }
    pdf.getRoot().replaceKey("/Outlines", root);
}

void addLinks(QPDF& pdf, const Pages& pages) {
    for (const PageLink& link : pages.links) {
        Object note = Object::parse("<< /Type /Annot /Subtype /Link /Border [0 0 0] >>");
        note.replaceKey("/Rect", Object::newArray(Object::Rectangle(
                                     link.box.x * pointsInMillimetre, fromTheBottom(pages, link.box.bottom()),
                                     link.box.right() * pointsInMillimetre, fromTheBottom(pages, link.box.y))));
        note.replaceKey("/Dest", destinationOf(pages.bookmarks.at(link.bookmark), pages, pdf));
        Object page = pdf.getAllPages().at(link.page);
        if (!page.getKey("/Annots").isArray()) {
            page.replaceKey("/Annots", Object::newArray());
        }
        page.getKey("/Annots").appendItem(pdf.makeIndirectObject(note));
    }
}

} // namespace

Result<QByteArray> withOutline(const QByteArray& pdf, const Pages& pages) {
    try {
        QPDF file;
        file.setSuppressWarnings(true);
        file.processMemoryFile("document", pdf.constData(), static_cast<std::size_t>(pdf.size()));
        addBookmarks(file, pages);
        addLinks(file, pages);
        QPDFWriter writer(file);
        writer.setOutputMemory();
        writer.setStreamDataMode(qpdf_s_preserve);
        writer.write();
        const auto buffer = writer.getBufferSharedPointer();
        return QByteArray(reinterpret_cast<const char*>(buffer->getBuffer()),
                          static_cast<qsizetype>(buffer->getSize()));
    } catch (const std::exception& problem) {
        return fail(std::string("the bookmarks could not be added: ") + problem.what());
    }
}

} // namespace rackwright
