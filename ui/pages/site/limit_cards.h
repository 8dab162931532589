#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;

namespace rackwright {

class Form;

/// The limits of one room, and of every rack or of one zone's, on cards.
class LimitCards : public QWidget {
    Q_OBJECT

public:
    explicit LimitCards(Workspace& workspace);

    void refresh();

private:
    enum Group { Essentials, Cabinets, Structure, Conditions };

    struct Scope {
        int group = Essentials;
        RoomId room;
        std::optional<ZoneId> zone;

        bool operator==(const Scope&) const = default;
    };

    /// Turns to the first of these fields that is empty.
    void showField(const std::vector<std::string_view>& keys);
    void pickZone(int index);
    void addZone();
    void build();
    Form& addFormCard(QBoxLayout* row, const QString& title, const std::function<QString()>& note);
    void addZoneCard(QBoxLayout* row);
    void addEssentials(QBoxLayout* row);

    Workspace& workspace_;
    QWidget* groups_ = nullptr;
    QComboBox* rooms_;
    QComboBox* zones_;
    QBoxLayout* body_;
    Scope scope_;
    std::optional<Scope> built_;
    std::vector<std::function<void()>> readers_;
};

} // namespace rackwright
