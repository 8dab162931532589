#include "core/files/logging.h"
#include "core/files/version.h"
#include "core/store/catalog/catalog_json.h"
#include "ui/render/fonts.h"
#include "ui/render/qt_text.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QIcon>

int main(int argc, char** argv) {
    using namespace rackwright;

    logToFile();
    chooseWindowPlatform();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("rackwright");
    QApplication::setApplicationName("rackwright");
    QApplication::setApplicationDisplayName("Rackwright");
    QApplication::setApplicationVersion(qs(productVersion()));
    QApplication::setDesktopFileName("org.rackwright.Rackwright");
    QApplication::setWindowIcon(QIcon(":/icons/rackwright.png"));

    QCommandLineParser parser;
    parser.setApplicationDescription(QApplication::translate("main", "Plan GPU datacenters."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", QApplication::translate("main", "A plan, a brief or an inventory to open."),
                                 "[FILE]");
    parser.process(application);
    logInfo("Rackwright " + std::string(productVersion()) + " started");

    Workspace workspace(builtInCatalog());
    MainWindow window(workspace);
    window.show();
    const Result<void> loaded = workspace.loadOwnItems();
    if (!parser.positionalArguments().isEmpty()) {
        window.openFile(parser.positionalArguments().constFirst());
    }
    if (!loaded) {
        logWarning(loaded.error().message);
        emit workspace.noted({QString::fromStdString(loaded.error().message)});
    }
    return QApplication::exec();
}
