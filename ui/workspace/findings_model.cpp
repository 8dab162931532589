#include "ui/workspace/findings_model.h"

#include "core/base/format.h"
#include "core/document/blocks/finding_blocks.h"
#include "ui/render/qt_text.h"
#include "ui/workspace/item_roles.h"

#include <QGuiApplication>
#include <QPalette>

namespace rackwright {

void FindingsModel::setEvaluation(std::shared_ptr<const Evaluation> evaluation) {
    const int before = rowCount();
    std::vector<const FindingGroup*> groups;
    for (const FindingGroup& group : evaluation->findings) {
        if (resources_.empty() || std::ranges::count(resources_, group.first().resource) > 0) {
            groups.push_back(&group);
        }
    }
    const int after = static_cast<int>(groups.size());
    if (after > before) {
        beginInsertRows({}, before, after - 1);
    } else if (after < before) {
        beginRemoveRows({}, after, before - 1);
    }
    evaluation_ = std::move(evaluation);
    groups_ = std::move(groups);
    if (after > before) {
        endInsertRows();
    } else if (after < before) {
        endRemoveRows();
    }
    if (after > 0) {
        emit dataChanged(index(0, 0), index(after - 1, ColumnCount - 1));
    }
}

int FindingsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(groups_.size());
}

int FindingsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant FindingsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const FindingGroup& group = groupAt(index.row());
    const Finding& finding = group.first();
    if (role == Qt::ToolTipRole) {
        return plainTip(
            qs(group.where(12) + "\n" + formatSentence(finding.message) + "\n" + formatSentence(finding.action)));
    }
    if (role == toneRole && index.column() == Status) {
        return static_cast<int>(toneOf(finding));
    }
    if (role == Qt::ForegroundRole && index.column() == More) {
        return QGuiApplication::palette().link();
    }
    if (role == Qt::TextAlignmentRole && index.column() >= Figures) {
        return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    }
    if (role != Qt::DisplayRole) {
        return {};
    }
    switch (index.column()) {
    case Status: return qs(statusOf(finding));
    case Figures: return qs(figuresOf(finding));
    case More: return finding.fixes.empty() || finding.waiver ? tr("Details") : tr("Fix…");
    case Where: return qs(group.where(1));
    default: return qs(formatSentence(finding.message));
    }
}

QVariant FindingsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return QStringList{tr("Findings"), tr("Where"), tr("What was found")}.value(section);
}

} // namespace rackwright
