#include "ui/shell/help.h"

#include "core/files/logging.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/indicators.h"

#include <QApplication>
#include <QDesktopServices>
#include <QDialog>
#include <QDir>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QUrl>

namespace rackwright {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Help)
};

void showDialog(QWidget* parent, const QString& title, int width, const QList<QWidget*>& contents) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setMinimumWidth(width);
    QVBoxLayout* column = makeColumn(dialog, 20, 12);
    column->addWidget(makeLabel(title, TextRole::Title));
    for (QWidget* widget : contents) {
        column->addWidget(widget);
    }
    column->addWidget(makeButton(Text::tr("Close"), ButtonRole::Primary, [dialog] { dialog->close(); }), 0,
                      Qt::AlignRight);
    dialog->show();
}

} // namespace

void showKeys(QWidget* parent) {
    const std::initializer_list<std::pair<QString, QString>> keys{
        {Text::tr("Search every command, with its key"), Text::tr("Ctrl+K")},
        {Text::tr("Open the manual for this page"), Text::tr("F1")},
        {Text::tr("Find a rack or a device by name"), Text::tr("Ctrl+G")},
        {Text::tr("Go to a page"), Text::tr("Ctrl+1 to 9, then Alt+1 onwards")},
        {Text::tr("Go to the drawing"), Text::tr("F6")},
        {Text::tr("Select several"), Text::tr("Drag a band, or Ctrl+click")},
        {Text::tr("Select another, or one more"), Text::tr("Arrows, or Ctrl+arrows")},
        {Text::tr("Move the selection"), Text::tr("Drag, or Shift+arrows")},
        {Text::tr("Copy devices"), Text::tr("Drag with Ctrl")},
        {Text::tr("Drag on the floor without snapping"), Text::tr("Hold Shift or Alt")},
        {Text::tr("Cancel a drag or a tool"), Text::tr("Escape")},
        {Text::tr("Add a catalog item to the selected rack"), Text::tr("Enter, or double-click")},
        {Text::tr("Fill the selected racks with it"), Text::tr("Shift+Enter")},
        {Text::tr("Zoom"), Text::tr("Wheel, pinch, or + and −")},
        {Text::tr("Pan"), Text::tr("Middle button, or Space and drag")},
        {Text::tr("Fit everything"), Text::tr("0")},
        {Text::tr("Fill down the selected cells of a table"), Text::tr("Ctrl+D")},
        {Text::tr("Show the floor in 3D"), Text::tr("3")},
    };
    Working facts;
    for (const auto& [does, how] : keys) {
        facts.push_back({does.toStdString(), how.toStdString()});
    }
    showDialog(parent, Text::tr("Keys and mouse"), 520, {new FactList(facts)});
}

void showLog(QWidget* parent) {
    QFile file(logPath());
    auto* log =
        new QPlainTextEdit(file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : file.errorString());
    log->setReadOnly(true);
    log->setAccessibleName(Text::tr("Log"));
    log->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    log->setMinimumHeight(380);
    log->moveCursor(QTextCursor::End);
    QPushButton* folder = makeButton(QDir::toNativeSeparators(logPath()), ButtonRole::Link, [] {
        QDesktopServices::openUrl(QUrl::fromLocalFile(QFileInfo(logPath()).path()));
    });
    showDialog(parent, Text::tr("Log"), 860, {log, folder});
}

void showAbout(QWidget* parent) {
    showDialog(parent, Text::tr("Rackwright %1").arg(QApplication::applicationVersion()), 440,
               {makeParagraph(Text::tr("Matches AI workloads to accelerators, and checks the racks that hold them.")),
                makeParagraph(Text::tr("Built with Qt %1. Qt Charts is used under GPL-3.0.").arg(qVersion()),
                              TextRole::Muted)});
}

} // namespace rackwright
