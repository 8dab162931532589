#pragma once

#include "ui/workspace/preferences.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace rackwright {

/// The region, with what it sets. Where the currency is not the dollar, it may ask for the rate too.
class PlacePicker : public QWidget {
    Q_OBJECT

public:
    explicit PlacePicker(bool asksRate);

    void setPlace(const preferences::Place& place);

    /// Refuses a rate that is no number.
    Result<preferences::Place> place() const;

signals:
    void regionPicked(rackwright::Region region);

private:
    Region region() const;
    void describe();

    bool asksRate_;
    QComboBox* regions_;
    QLabel* rateLabel_;
    QLineEdit* rate_;
    QLabel* summary_;
};

} // namespace rackwright
