#pragma once

#include <QWidget>

#include <functional>

class QDateTime;
class QHBoxLayout;

namespace rackwright {

/// A line across the window about the user's files, with what can be done. It stays until it is dealt with.
class NoticeBar : public QWidget {
    Q_OBJECT

public:
    struct Offer {
        QString text;
        std::function<void()> action;
    };

    NoticeBar();

    /// The first offer is the one advised.
    void say(const QString& message, const std::vector<Offer>& offers);

    static QString momentText(const QDateTime& moment);

private:
    QHBoxLayout* row_;
};

} // namespace rackwright
