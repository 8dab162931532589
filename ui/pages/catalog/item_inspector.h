#pragma once

#include "core/import/catalog/catalog_listing.h"
#include "core/store/catalog/item_editing.h"
#include "ui/widgets/inspector_panel.h"
#include "ui/workspace/workspace.h"

#include <QCoreApplication>

class QPushButton;

namespace rackwright {

/// The form of any catalog item. A change goes to the user's own catalog, and never to the plan's copy.
class ItemInspector : public InspectorPanel {
    Q_DECLARE_TR_FUNCTIONS(ItemInspector)

public:
    /// `reveal` is asked to show an item that has just been made.
    ItemInspector(Workspace& workspace, std::function<void(const std::string& id)> reveal);

    /// Adds an item to the user's catalog, and asks for its name.
    void add(const QString& title, const Result<Catalog>& item);

    /// Null shows nothing.
    void setItem(const CatalogListing& listing, const ListedItem* listed);
    void clone();
    /// Removes one of the user's items, or their changes to a built-in one.
    void remove();

private:
    const ItemInfo& info() const { return *item_.list().front(); }
    void fill();
    void addToPlanRow();
    Result<void> addToPlan(int count);
    Result<void> store(const QString& title, const Catalog& changed);
    void addField(const Field& field);
    Result<void> commit(const Field& field, const std::string& text);
    bool change(const QString& title, const Catalog& removed, const Catalog& stored);

    Workspace& workspace_;
    std::function<void(const std::string&)> reveal_;
    Catalog item_;
    /// The id of an item that has just been made, and takes another from the first name that it is given.
    std::string unnamed_;
    std::map<std::string, std::string> values_;
    ItemOrigin origin_ = ItemOrigin::BuiltIn;
    QPushButton* remove_ = nullptr;
};

} // namespace rackwright
