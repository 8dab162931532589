#include "ui/pages/catalog/updates_view.h"

#include "core/store/catalog/item_editing.h"
#include "ui/widgets/block_view.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QScrollArea>

namespace rackwright {
namespace {

Table tableOf(const std::vector<FigureChange>& changes, const QString& before, const QString& after) {
    Table table{{{"", 3}, {before.toStdString(), 3}, {after.toStdString(), 3}}};
    for (const FigureChange& change : changes) {
        table.rows.push_back({{change.label}, {change.before}, {.text = change.after, .bold = true}});
    }
    return table;
}

} // namespace

UpdatesView::UpdatesView(Workspace& workspace, const std::function<void()>& leave)
    : workspace_(workspace), items_(makeColumn(nullptr, 0, 10)), outcome_(makeParagraph({}, TextRole::Muted)),
      effect_(new BlockView(tr("Effect on the plan"))),
      apply_(makeButton(tr("Update the plan"), ButtonRole::Primary, [this, leave] {
          if (workspace_.apply(tr("Update to the catalog's figures"),
                               withUpdates(workspace_.plan(), chosenIds(), workspace_.library()))) {
              leave();
          }
      })) {
    QHBoxLayout* bar = makeRow();
    bar->addWidget(makeParagraph(tr("Update the plan to the catalog's figures?"), TextRole::Title), 1);
    bar->addWidget(makeButton(tr("Not now"), ButtonRole::Plain, leave));
    bar->addWidget(apply_);
    auto* content = new QWidget;
    QVBoxLayout* cards = makeColumn(content, 0, 10);
    QVBoxLayout* card = addCard(cards, tr("What it would do"));
    card->addWidget(outcome_);
    card->addWidget(effect_);
    cards->addLayout(items_);
    cards->addStretch();
    QVBoxLayout* column = makeColumn(this, 16, 8);
    column->addLayout(bar);
    column->addWidget(makeParagraph(tr("A plan keeps its own copy of each item, so that nothing changes it unasked."),
                                    TextRole::Muted));
    column->addWidget(makeScroller(content), 1);
}

void UpdatesView::setUpdates(std::vector<ItemUpdate> updates) {
    updates_ = std::move(updates);
    clearLayout(items_);
    for (const ItemUpdate& update : updates_) {
        auto* chosen = new QCheckBox(withoutMnemonic(qs(update.name)));
        chosen->setChecked(!declined_.contains(update.id));
        connect(chosen, &QCheckBox::clicked, this, [this, id = update.id] {
            if (declined_.erase(id) == 0) {
                declined_.insert(id);
            }
            preview();
        });
        auto* changes = new BlockView(tr("Changes to %1").arg(qs(update.name)));
        changes->setBlocks({tableOf(update.changes, tr("In the plan"), tr("In the catalog"))});
        QVBoxLayout* card = addCard(items_, {});
        QHBoxLayout* heading = makeRow();
        heading->addWidget(chosen, 1);
        heading->addWidget(makeButton(tr("Copy the plan's figures to my catalog"), ButtonRole::Link,
                                      [this, update] { keep(update); }));
        card->addLayout(heading);
        card->addWidget(changes);
    }
    preview();
}

void UpdatesView::keep(const ItemUpdate& update) {
    const Catalog item = withWhatTheyNeed(itemOf(workspace_.plan().catalog, update.id), workspace_.catalog());
    if (const Result<void> done = workspace_.changeOwnItems(tr("Copy %1 to my catalog").arg(qs(update.name)), {}, item);
        !done) {
        workspace_.complain(qs(done.error().message));
    }
}

std::vector<std::string> UpdatesView::chosenIds() const {
    std::vector<std::string> ids;
    for (const ItemUpdate& update : updates_) {
        if (!declined_.contains(update.id)) {
            ids.push_back(update.id);
        }
    }
    return ids;
}

void UpdatesView::preview() {
    apply_->setEnabled(!chosenIds().empty());
    outcome_->setText(tr("Checking the plan with these figures…"));
    outcome_->show();
    effect_->setBlocks({});
    previewer_.start([plan = workspace_.plan(), ids = chosenIds(),
                      library = workspace_.library()] { return effectOf(plan, withUpdates(plan, ids, library)); },
                     [this](const std::vector<FigureChange>& effect) {
                         outcome_->setText(tr("The verdict and the budgets stay as they are."));
                         outcome_->setVisible(effect.empty());
                         if (!effect.empty()) {
                             effect_->setBlocks({tableOf(effect, tr("Now"), tr("Afterwards"))});
                         }
                     });
}

} // namespace rackwright
