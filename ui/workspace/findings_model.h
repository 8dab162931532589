#pragma once

#include "core/assess/evaluation.h"

#include <QAbstractTableModel>

namespace rackwright {

/// Findings as a table, with repeats grouped.
class FindingsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Status, Where, Message, Figures, More, ColumnCount };

    /// With no resources, it lists the findings of them all.
    explicit FindingsModel(QObject* parent = nullptr, std::vector<Resource> resources = {})
        : QAbstractTableModel(parent), resources_(std::move(resources)) {}

    /// Keeps the rows that it can, so that the view's selection and scrolling stay.
    void setEvaluation(std::shared_ptr<const Evaluation> evaluation);
    const FindingGroup& groupAt(int row) const { return *groups_.at(static_cast<std::size_t>(row)); }
    std::shared_ptr<const Evaluation> evaluation() const { return evaluation_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<Resource> resources_;
    std::shared_ptr<const Evaluation> evaluation_;
    std::vector<const FindingGroup*> groups_;
};

} // namespace rackwright
