#pragma once

#include "ui/widgets/page.h"

class QComboBox;

namespace rackwright {

class FieldTable;

/// Every unit of one kind in a table, for editing many at once.
class PlantTable : public Page {
    Q_OBJECT

public:
    PlantTable(Workspace& workspace, std::vector<PlantKind> kinds);

protected:
    void refresh() override;

private:
    std::vector<PlantKind> kinds_;
    /// Until the user chooses, the kind with the most units.
    std::optional<PlantKind> chosen_;
    QComboBox* picker_;
    FieldTable* table_;
};

} // namespace rackwright
