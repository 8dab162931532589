#pragma once

#include "ui/widgets/page.h"

namespace rackwright {

class FieldTable;

/// Every rack with its own limits, for editing many at once. What a rack takes from its zone or the site is grey.
class RackTable : public Page {
    Q_OBJECT

public:
    explicit RackTable(Workspace& workspace);

protected:
    void refresh() override;

private:
    FieldTable* table_;
};

} // namespace rackwright
