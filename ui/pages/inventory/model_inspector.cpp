#include "ui/pages/inventory/model_inspector.h"

#include "core/base/format.h"
#include "core/catalog/item_text.h"
#include "core/plan/bounds.h"
#include "core/plan/edits/retyping.h"
#include "core/plan/occupancy.h"
#include "core/store/catalog/item_editing.h"
#include "ui/pages/inventory/model_cells.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QLineEdit>
#include <QStyledItemDelegate>

namespace rackwright {
namespace {

using Number = std::optional<double>;

template <class Amount, class Convert>
auto converted(const std::optional<Amount>& amount, Convert convert) {
    return amount ? std::optional(convert(*amount)) : std::nullopt;
}

} // namespace

void ModelInspector::setModel(const ModelReview* model) {
    const auto shape = [](const ModelReview& of) { return std::pair(of.type->info.id, of.doubtful()); };
    const bool same = model != nullptr && model_ && shape(*model) == shape(*model_);
    model_ = model != nullptr ? std::optional(*model) : std::nullopt;
    if (!same) {
        rebuild([this] {
            if (model_) {
                addDoubt();
                addFigures();
                addCatalogRows();
            }
        });
    }
    setTitles(model_ ? qs(model_->type->info.name()) : QString(),
              model_ ? qs(formatCount(model_->devices, "device")) : QString());
    reread();
}

void ModelInspector::addDoubt() {
    if (!model_->doubtful()) {
        return;
    }
    const auto candidate = workspace_.catalog().equipment.find(model_->type->resembles);
    form().addSection(tr("Is it this catalog item?"));
    form().addWide(makeParagraph(resembledName(*model_, workspace_.catalog()), TextRole::Heading));
    if (candidate != workspace_.catalog().equipment.end()) {
        form().addWide(makeParagraph(qs(briefOf(*candidate->second, workspace_.units())), TextRole::Muted));
    }
    form().addWide(
        makeParagraph(tr("Until you say so, none of its figures are used. The file's own figures win either way."),
                      TextRole::Caption));
    const std::string id = model_->type->info.id;
    const std::string resembled = model_->type->resembles;
    addButtons({{tr("Yes, it is"),
                 [=, this] {
                     workspace_.apply(tr("Confirm a model"),
                                      confirmMatch(workspace_.plan(), id, resembled, workspace_.catalog()));
                 }},
                {tr("No"), [=, this] { workspace_.apply(tr("Reject a match"), rejectMatch(workspace_.plan(), id)); }}});
}

Result<void> ModelInspector::change(const std::function<void(ModelFigures&)>& edit) {
    ModelFigures figures = figuresOf(*model_->type);
    edit(figures);
    return workspace_.tryApply(tr("Change %1").arg(qs(model_->type->info.name())),
                               setModelFigures(workspace_.plan(), model_->type->info.id, figures));
}

void ModelInspector::addFigures() {
    const auto add = [this](const char* key, const QString& label, const NumberRule& rule, auto member, auto shown,
                            auto entered) {
        form()
            .addNumber(
                label, rule, [=, this]() -> Number { return converted(figuresOf(*model_->type).*member, shown); },
                [=, this](const Number& value) {
                    return change([&](ModelFigures& figures) { figures.*member = converted(value, entered); });
                },
                [] { return tr("Unknown"); })
            ->setObjectName(key);
    };
    const auto asNumber = [](int count) { return static_cast<double>(count); };
    const auto asCount = [](double number) { return static_cast<int>(number); };
    constexpr NumberRule supplies{.least = 1, .most = 64, .whole = true};
    form().addSection(tr("For each device"));
    add("max_w", tr("Maximum draw"), bounds::deviceWatts, &ModelFigures::draw, inWatts, watts);
    add("weight_kg", tr("Weight"), bounds::deviceKilograms, &ModelFigures::mass, inKilograms, kilograms);
    add("units", tr("Height"), modelHeightRule, &ModelFigures::height, inRackUnits, nearestHalfUnits);
    add("psu_count", tr("Supplies"), supplies, &ModelFigures::supplies, asNumber, asCount);
    add("psus_needed", tr("Supplies needed"), supplies, &ModelFigures::suppliesNeeded, asNumber, asCount);
    form().addFlag(
        tr("Blocks both faces"), [this] { return figuresOf(*model_->type).fullDepth; },
        [this](bool full) { return change([&](ModelFigures& figures) { figures.fullDepth = full; }); });
    addNote([this] { return qs(model_->drawBasis()); });
}

Result<void> ModelInspector::match(const std::string& typeId) {
    return workspace_.tryApply(tr("Confirm a model"),
                               confirmMatch(workspace_.plan(), model_->type->info.id, typeId, workspace_.catalog()));
}

void ModelInspector::addCatalogRows() {
    if (!isStandIn(*model_->type)) {
        addButtons({{tr("Show in racks"), [this] { showDevices(); }}});
        return;
    }
    QStringList names;
    std::map<std::string, std::string> ids;
    for (const auto& [id, item] : workspace_.catalog().equipment) {
        if (item->goesInRack() && !isStandIn(*item) && ids.emplace(item->info.name(), id).second) {
            names.append(qs(item->info.name()));
        }
    }
    form().addSection(tr("Catalog"));
    QLineEdit* field = form().addText(
        tr("It is the item"), [] { return std::string(); },
        [this, ids](const std::string& text) {
            return text.empty() ? Result<void>() : match(ids.contains(text) ? ids.at(text) : text);
        },
        [] { return tr("Search…"); });
    auto* completer = new QCompleter(names, field);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setFilterMode(Qt::MatchContains);
    field->setCompleter(completer);
    completer->popup()->setObjectName("completions");
    completer->popup()->setItemDelegate(new QStyledItemDelegate(completer));
    completer->popup()->setMinimumWidth(300);
    connect(
        completer, qOverload<const QString&>(&QCompleter::activated), field,
        [field] {
            field->setModified(field->isVisible());
            emit field->editingFinished();
        },
        Qt::QueuedConnection);
    addButtons({{tr("Add to catalog"), [this] { keepInCatalog(); }}, {tr("Show in racks"), [this] { showDevices(); }}});
}

void ModelInspector::keepInCatalog() {
    const ItemInfo info = model_->type->info;
    const Catalog item = cloneOf(itemOf(workspace_.plan().catalog, info.id), info.model, workspace_.catalog());
    if (const Result<void> kept =
            workspace_.changeOwnItems(tr("Add %1 to the catalog").arg(qs(info.name())), {}, item)) {
        workspace_.announce(tr("Later imports will know %1").arg(qs(info.name())));
    } else {
        workspace_.complain(qs(kept.error().message));
    }
}

void ModelInspector::showDevices() {
    std::set<DeviceId> devices;
    for (const Located& found : allDevices(workspace_.site())) {
        if (found.device->type->info.id == model_->type->info.id) {
            devices.insert(found.device->id);
        }
    }
    workspace_.showPage(PageId::Racks);
    workspace_.selectDevices(std::move(devices));
}

} // namespace rackwright
