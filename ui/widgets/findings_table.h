#pragma once

#include "ui/widgets/rows_view.h"
#include "ui/workspace/workspace.h"

#include <map>

namespace rackwright {

/// The plan's findings, kept current. Clicking one, or pressing Enter on it, goes to its subject.
/// Its last column, or Space, opens its working, its fixes and its waiver. Those that only lack a
/// figure share one row, which leads to the Missing data page.
class FindingsTable : public RowsView {
    Q_DECLARE_TR_FUNCTIONS(FindingsTable)

public:
    enum Column { Status, Where, Message, Figures, More };

    /// With no resources, it lists the findings of them all.
    explicit FindingsTable(Workspace& workspace, std::vector<Resource> resources = {});

    const FindingGroup& groupAt(int row) const { return *groups_.at(static_cast<std::size_t>(row)); }

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    Cell cellAt(int row, int column) const;
    Cell lackingCell(int column) const;
    bool isLacking(int row) const { return row == std::ssize(groups_); }
    void fitColumns();
    void openCard(int row);

    Workspace& workspace_;
    std::shared_ptr<const Evaluation> evaluation_;
    std::vector<const FindingGroup*> groups_;
    /// They share the last row.
    std::vector<const FindingGroup*> lacking_;
    struct Places {
        std::string brief;
        std::string full;
    };
    /// By row, once it has been shown, since naming them reads every subject.
    mutable std::map<int, Places> places_;
};

} // namespace rackwright
