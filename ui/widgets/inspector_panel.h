#pragma once

#include "core/base/working.h"
#include "ui/widgets/form.h"

class QScrollArea;
class QVBoxLayout;

namespace rackwright {

/// The panel at the right of a page: a title, a line beneath it, and a form that is made anew for each selection.
class InspectorPanel : public QWidget {
public:
    /// Puts the cursor in the field of that label or key, if there is one.
    void focusField(const QString& label);

protected:
    explicit InspectorPanel(const Workspace& workspace);

    /// Replaces the form with an empty one, which `fill` fills.
    void rebuild(const std::function<void()>& fill);
    Form& form() { return *form_; }
    void setTitles(const QString& title, const QString& subtitle);

    /// Each of these is read again by `reread`.
    void addFacts(const QString& section, const std::function<Working()>& read);
    void addNote(const std::function<QString()>& read);

    /// Facts that are edited on the Site page, with a link to the field of that key.
    void addSiteFacts(Workspace& workspace, const QString& section, const QString& key,
                      const std::function<Working()>& read);
    void follow(const std::function<void()>& reader) { readers_.push_back(reader); }
    /// Buttons, two to a line.
    void addButtons(const std::vector<std::pair<QString, std::function<void()>>>& buttons);
    void reread();

private:
    const Workspace& shownFor_;
    QLabel* title_;
    QLabel* subtitle_;
    QVBoxLayout* body_;
    QScrollArea* scroller_;
    Form* form_ = nullptr;
    std::vector<std::function<void()>> readers_;
};

/// What `read` gives for every one of several things; none where they differ.
template <class Things, class Read>
auto commonTo(const Things& things, const Read& read) {
    std::optional<std::decay_t<decltype(read(things.front()))>> common;
    for (const auto& thing : things) {
        if (!common) {
            common.emplace(read(thing));
        } else if (*common != read(thing)) {
            return decltype(common)();
        }
    }
    return common;
}

} // namespace rackwright
