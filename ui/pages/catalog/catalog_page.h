#pragma once

#include "core/import/catalog/catalog_listing.h"
#include "ui/widgets/page.h"

class QButtonGroup;
class QComboBox;
class QHBoxLayout;
class QLabel;
class QLineEdit;
class QStackedLayout;

namespace rackwright {

class ItemInspector;
class RowsView;
class UpdatesView;

/// Every catalog item, the forms that make and change the user's own, and the way to bring a plan up to them.
class CatalogPage : public Page {
    Q_OBJECT

public:
    explicit CatalogPage(Workspace& workspace);

    /// Shows the user's own items, or those of them whose draw is doubtful.
    void showScope(ItemScope scope);

signals:
    void importRequested(bool wholeFolder);
    void shareRequested(const rackwright::Catalog& items);

protected:
    void refresh() override;

private:
    QWidget* makeContent();
    QHBoxLayout* makeBar();
    QWidget* makeNotice();
    QHBoxLayout* makeFilters();
    void filter();
    void showCurrent();
    void create(ItemKind kind);
    void reveal(const std::string& id);
    void showUpdates();
    Catalog selectedItems() const;

    CatalogListing listing_;
    std::vector<const ListedItem*> shown_;
    std::string current_;
    bool filtering_ = false;
    QStackedLayout* stack_;
    QLabel* headline_;
    QWidget* notice_ = nullptr;
    QLabel* noticeText_ = nullptr;
    QLineEdit* search_ = nullptr;
    QComboBox* kind_ = nullptr;
    QButtonGroup* scopes_ = nullptr;
    QLabel* count_;
    RowsView* table_;
    ItemInspector* inspector_;
    UpdatesView* updates_;
};

} // namespace rackwright
