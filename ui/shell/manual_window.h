#pragma once

#include "ui/workspace/workspace.h"

#include <QDialog>

class QLineEdit;
class QListWidget;

namespace rackwright {

class ManualView;

/// The place in the manual that explains a page of the window, such as "docs/checks.md#cooling".
QString manualPlaceFor(PageId page);

/// The README and `docs/`, which are built into the program, with their contents and a search.
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget* parent);

    void showPlace(const QString& place);

private:
    void listPages();
    void markPage();

    QLineEdit* search_;
    QListWidget* contents_;
    ManualView* view_;
};

} // namespace rackwright
