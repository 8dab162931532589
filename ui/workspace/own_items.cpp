#include "core/files/logging.h"
#include "core/store/catalog/item_editing.h"
#include "core/store/catalog/user_catalog.h"
#include "ui/workspace/workspace.h"

#include <utility>

// The part of the workspace that holds the user's own catalog.
namespace rackwright {

/// A change that has been stored already. Undoing it puts back what those ids held before.
class Workspace::ItemsStep : public QUndoCommand {
public:
    ItemsStep(Workspace& workspace, const QString& title, Catalog before, Catalog after)
        : QUndoCommand(stepText(title)), workspace_(workspace), before_(std::move(before)), after_(std::move(after)) {}

    void undo() override { store(after_, before_); }
    void redo() override {
        if (!std::exchange(fresh_, false)) {
            store(before_, after_);
        }
    }

private:
    void store(const Catalog& removed, const Catalog& stored) {
        if (const Result<void> done = workspace_.storeOwnItems(removed, stored); !done) {
            workspace_.complain(QString::fromStdString(done.error().message));
        }
    }

    Workspace& workspace_;
    Catalog before_;
    Catalog after_;
    bool fresh_ = true;
};

Result<void> Workspace::loadOwnItems() {
    return loadUserCatalog().map([this](Catalog items) { showOwnItems(std::move(items)); });
}

Result<void> Workspace::changeOwnItems(const QString& title, const Catalog& removed, const Catalog& stored) {
    Catalog before = removed;
    for (const ItemInfo* item : stored.list()) {
        addItems(before, itemOf(ownItems_, item->id));
    }
    return storeOwnItems(removed, stored).map([&] {
        logInfo("Catalog: " + title.toStdString());
        const bool saved = undoStack_.isClean();
        undoStack_.push(new ItemsStep(*this, title, std::move(before), stored));
        if (saved) {
            undoStack_.setClean();
        }
    });
}

Result<void> Workspace::storeOwnItems(const Catalog& removed, const Catalog& stored) {
    return changeUserCatalog(removed, stored).map([&] {
        Catalog items = ownItems_;
        removeItems(items, removed);
        addItems(items, stored);
        showOwnItems(std::move(items));
    });
}

void Workspace::showOwnItems(Catalog items) {
    ownItems_ = std::move(items);
    library_ = ownItems_.over(builtIn_);
    catalog_ = plan_.catalog.over(library_);
    ++revision_;
    emit planChanged();
}

} // namespace rackwright
