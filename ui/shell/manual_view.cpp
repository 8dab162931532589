#include "ui/shell/manual_view.h"

#include "ui/widgets/appearance.h"

#include <QDesktopServices>
#include <QEvent>
#include <QFile>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

namespace rackwright {
namespace {

constexpr QLatin1String root("/manual/");

/// "how-many-fit" for "How many fit?", as Markdown's links name a heading.
QString anchorOf(const QString& heading) {
    static const QRegularExpression marks(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(marks).replace(' ', '-');
}

void dressBlock(const QTextBlock& block) {
    QTextCursor cursor(block);
    cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() > 0) {
        QTextCharFormat heading;
        heading.setAnchor(true);
        heading.setAnchorNames({anchorOf(block.text())});
        cursor.mergeCharFormat(heading);
        format.setTopMargin(format.headingLevel() == 1 ? 0 : 24);
        format.setBottomMargin(8);
    } else if (format.hasProperty(QTextFormat::BlockCodeLanguage) || format.nonBreakableLines()) {
        format.setBackground(theme().colour(Ink::Canvas));
        format.setNonBreakableLines(false);
    } else if (cursor.currentTable() == nullptr) {
        const bool picture = block.text().contains(QChar::ObjectReplacementCharacter);
        format.setLineHeight(picture ? 100 : 120, QTextBlockFormat::ProportionalHeight);
        format.setTopMargin(block.textList() != nullptr ? 4 : 10);
        format.setBottomMargin(block.textList() != nullptr ? 4 : 10);
    }
    cursor.setBlockFormat(format);
}

void dressTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(0);
    format.setCellSpacing(0);
    format.setCellPadding(6);
    format.setTopMargin(6);
    format.setBottomMargin(12);
    table.setFormat(format);
    for (int index = 0; index < table.rows() * table.columns(); ++index) {
        QTextTableCell cell = table.cellAt(index / table.columns(), index % table.columns());
        QTextTableCellFormat look = cell.format().toTableCellFormat();
        look.setBottomBorder(1);
        look.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        look.setBottomBorderBrush(theme().colour(Ink::Line));
        look.setBackground(theme().colour(cell.row() == 0 ? Ink::Canvas : Ink::Surface));
        cell.setFormat(look);
    }
}

} // namespace

ManualView::ManualView() {
    setAccessibleName(tr("Manual"));
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    connect(this, &QTextBrowser::anchorClicked, this, &ManualView::follow);
    // Going back does not pass through doSetSource.
    connect(this, &QTextBrowser::sourceChanged, this, &ManualView::dressPage);
}

QString ManualView::sourceOf(const QString& path) {
    QFile file(":" + root + path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

void ManualView::showPlace(const QString& place) {
    setSource(QUrl("qrc:" + root + place));
}

QString ManualView::page() const {
    return source().path().mid(root.size());
}

void ManualView::findFirst(const QString& words) {
    if (!words.trimmed().isEmpty()) {
        moveCursor(QTextCursor::Start);
        find(words.trimmed());
    }
}

void ManualView::findNext(const QString& words) {
    if (!find(words.trimmed())) {
        findFirst(words);
    }
}

QVariant ManualView::loadResource(int type, const QUrl& name) {
    if (type != QTextDocument::ImageResource) {
        return QTextBrowser::loadResource(type, name);
    }
    constexpr int widest = 800;
    QImage picture(":" + source().resolved(name).path());
    if (picture.width() > widest) {
        // Scaled with its own few colours, it would be dithered.
        picture = picture.convertToFormat(QImage::Format_ARGB32)
                      .scaledToWidth(qRound(widest * devicePixelRatioF()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatioF());
    }
    return picture;
}

void ManualView::doSetSource(const QUrl& name, QTextDocument::ResourceType type) {
    QTextBrowser::doSetSource(name, type);
    // Headings get their anchors only once the page is loaded.
    if (name.hasFragment()) {
        scrollToAnchor(name.fragment());
    }
}

void ManualView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::StyleChange) {
        dressPage();
    }
}

void ManualView::follow(const QUrl& link) {
    if (link.isRelative() || link.scheme() == "qrc") {
        setSource(source().resolved(link));
    } else {
        QDesktopServices::openUrl(link);
    }
}

void ManualView::dressPage() {
    QTextCursor whole(document());
    whole.beginEditBlock();
    document()->setDocumentMargin(28);
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        dressBlock(block);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            dressTable(*table);
        }
    }
    whole.endEditBlock();
}

} // namespace rackwright
