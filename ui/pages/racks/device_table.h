#pragma once

#include "core/import/paste/device_cells.h"
#include "ui/workspace/workspace.h"

#include <QAbstractTableModel>
#include <QTableView>

namespace rackwright {

/// Every device of the site that passes a filter, in order. It is listed on a worker, so it trails an edit by a moment.
class DeviceModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit DeviceModel(Workspace& workspace, QObject* parent = nullptr);

    void relist();
    bool listing() const { return lister_.busy(); }
    void setFilter(const QString& filter);
    const std::vector<Located>& devices() const { return listed_->devices; }
    /// Keeps what `devices` points to alive.
    std::shared_ptr<const void> sharedListing() const { return listed_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    void sort(int column, Qt::SortOrder order) override;

signals:
    void aboutToList();
    void listed();

private:
    struct Listing {
        Site site;
        std::vector<Located> devices;
    };

    void show(std::shared_ptr<const Listing> listing);

    Workspace& workspace_;
    std::string filter_;
    DeviceOrder order_;
    std::shared_ptr<const Listing> listed_;
    /// It differs from the listing's length only while the view is being told of a change.
    int rows_ = 0;
    BackgroundJob lister_;
};

/// The devices as a spreadsheet, with the same selection as the drawing.
class DeviceTable : public QTableView {
    Q_OBJECT

public:
    explicit DeviceTable(Workspace& workspace);

    DeviceModel& devices() { return *model_; }

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    std::vector<Located> selectedDevices() const;
    void showSelection();
    void takeSelection();
    void fillDown();
    void copy();
    void paste();

    Workspace& workspace_;
    DeviceModel* model_;
    bool stale_ = true;
    bool following_ = false;
};

} // namespace rackwright
