#pragma once

#include "core/export/files/plan_export.h"
#include "core/import/inventory/inventory.h"
#include "ui/shell/file_commands.h"

class QMenu;

namespace rackwright {

class CatalogPage;

/// Brings spreadsheets, logs and catalog items in, and writes the plan out for other programs.
class ExchangeCommands : public QObject {
    Q_OBJECT

public:
    ExchangeCommands(Workspace& workspace, FileCommands& files, QWidget* window);

    /// The pages whose buttons run these commands.
    QWidget* makeInventoryPage();
    QWidget* makeReadingsPage();
    QWidget* makeCatalogPage();
    void addMenusTo(QMenu& fileMenu);

    /// Opens or imports files, by what they are. With `apart`, an inventory is offered a plan of its own first.
    void take(const QStringList& paths, bool apart);
    /// Imports cells as copied from a spreadsheet.
    void takeCells(const QString& cells);
    void paste();
    void browseInventories();
    /// The labels, or else the schedule.
    void exportCables(bool labels);

private:
    void browseLogs();
    void browseItems(bool wholeFolder);
    std::optional<Workbooks> read(const QStringList& paths);
    void importBooks(const Workbooks& books, bool apart);
    void importInventory(const Workbooks& books, bool apart);
    void importItems(const QStringList& paths);
    void shareItems(const Catalog& items);
    void addExports();
    void exportAs(exports::Format format, exports::View view, const QString& nameEnding);
    void tell(const QString& title, const QString& message, const std::vector<std::string>& lines);

    Workspace& workspace_;
    FileCommands& files_;
    QWidget* window_;
    QMenu* exports_;
    CatalogPage* catalog_ = nullptr;
};

} // namespace rackwright
