#include "ui/widgets/inspector_panel.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/indicators.h"
#include "ui/workspace/workspace.h"

#include <QGridLayout>
#include <QScrollArea>
#include <QScrollBar>

namespace rackwright {

InspectorPanel::InspectorPanel(const Workspace& workspace)
    : shownFor_(workspace), title_(makeParagraph({}, TextRole::Title)), subtitle_(makeParagraph({}, TextRole::Caption)),
      body_(makeColumn()) {
    dress(this, Surface::Panel, Edge::Left);
    setFixedWidth(292);
    auto* content = new QWidget;
    QVBoxLayout* column = makeColumn(content, 13, 2);
    column->addWidget(title_);
    column->addWidget(subtitle_);
    column->addLayout(body_);
    column->addStretch();
    scroller_ = makeScroller(content);
    makeColumn(this)->addWidget(scroller_);
}

void InspectorPanel::focusField(const QString& label) {
    // It may be behind another panel.
    show();
    for (QWidget* field : form_->findChildren<QWidget*>()) {
        if (field->accessibleName() == label || field->objectName() == label) {
            scroller_->ensureWidgetVisible(field);
            field->setFocus(Qt::ShortcutFocusReason);
            return;
        }
    }
}

void InspectorPanel::rebuild(const std::function<void()>& fill) {
    // Otherwise the focus would go to some other field, where the next key edits the plan.
    if (form_ != nullptr && form_->isAncestorOf(window()->focusWidget())) {
        parentWidget()->setFocus();
    }
    clearLayout(body_);
    readers_.clear();
    form_ = new Form(shownFor_, 140);
    fill();
    body_->addWidget(form_);
    form_->show();
    scroller_->verticalScrollBar()->setValue(0);
}

void InspectorPanel::setTitles(const QString& title, const QString& subtitle) {
    title_->setText(title);
    subtitle_->setText(subtitle);
}

void InspectorPanel::addFacts(const QString& section, const std::function<Working()>& read) {
    auto* facts = new FactList;
    form_->addSection(section);
    form_->addWide(facts);
    follow([=] { facts->setFacts(read()); });
}

void InspectorPanel::addSiteFacts(Workspace& workspace, const QString& section, const QString& key,
                                  const std::function<Working()>& read) {
    addFacts(section, read);
    QPushButton* link = makeButton(QCoreApplication::translate("InspectorPanel", "Edit on the Site page →"),
                                   ButtonRole::Link, [&workspace, key] { workspace.showSiteField(key); });
    link->setAccessibleName(QCoreApplication::translate("InspectorPanel", "Edit: %1").arg(section));
    form_->addWide(link);
}

void InspectorPanel::addNote(const std::function<QString()>& read) {
    QLabel* note = makeParagraph({}, TextRole::Caption);
    form_->addWide(note);
    follow([=] {
        note->setText(read());
        note->setVisible(!note->text().isEmpty());
    });
}

void InspectorPanel::addButtons(const std::vector<std::pair<QString, std::function<void()>>>& buttons) {
    auto* holder = new QWidget;
    auto* grid = new QGridLayout(holder);
    grid->setContentsMargins(0, 2, 0, 2);
    grid->setSpacing(6);
    int index = 0;
    for (const auto& [text, action] : buttons) {
        QPushButton* button = makeButton(text, ButtonRole::Plain, action);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(button, index / 2, index % 2);
        ++index;
    }
    form_->addWide(holder);
}

void InspectorPanel::reread() {
    form_->refresh();
    for (const std::function<void()>& reader : readers_) {
        reader();
    }
}

} // namespace rackwright
