#include "ui/pages/inventory/model_cells.h"

#include "core/base/format.h"
#include "core/plan/bounds.h"
#include "core/plan/edits/retyping.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/form.h"

#include <QCoreApplication>

namespace rackwright {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(ModelCells)
};

RowsView::Cell statusOf(const ModelReview& model) {
    if (model.doubtful()) {
        return {Words::tr("Review"), Tone::Warn};
    }
    if (model.needsAttention()) {
        return {.text = model.unknownDraws > 0 ? Words::tr("No draw") : Words::tr("No height"),
                .tone = Tone::Neutral,
                .tip = qs(model.needs())};
    }
    return model.estimatedDraws > 0 ? RowsView::Cell{Words::tr("Estimate"), Tone::Neutral}
                                    : RowsView::Cell{Words::tr("Known"), Tone::Good};
}

/// The figure of a model, if all its devices have the same.
template <class Range, class Make>
CellValue ofEach(const std::optional<Range>& range, int unknown, const Make& make) {
    return range && unknown == 0 && range->first == range->second ? make(range->first) : CellValue();
}

template <class Amount>
QString typed(const std::optional<Amount>& amount, double (*inUnit)(Amount), const NumberRule& rule,
              const Notation& notation) {
    return amount ? qs(typedText(inUnit(*amount), rule, notation)) : QString();
}

} // namespace

std::vector<RowsView::Heading> modelHeadings() {
    return {{Words::tr("Status"), 112},          {Words::tr("Model")},
            {Words::tr("Devices"), 74, true},    {Words::tr("Draw of each"), 112, true},
            {Words::tr("Weight"), 92, true},     {Words::tr("Height"), 66, true},
            {Words::tr("Total draw"), 92, true}, {Words::tr("Catalog"), 72}};
}

QString resembledName(const ModelReview& model, const Catalog& catalog) {
    const auto found = catalog.equipment.find(model.type->resembles);
    return qs(found == catalog.equipment.end() ? model.type->resembles : found->second->info.name());
}

RowsView::Cell modelCell(const ModelReview& model, int column, const Catalog& catalog, const Notation& notation) {
    const ModelFigures figures = figuresOf(*model.type);
    switch (static_cast<ModelColumn>(column)) {
    case ModelColumn::Status: return statusOf(model);
    case ModelColumn::Model: return {qs(model.type->info.name())};
    case ModelColumn::Devices: return {.text = qs(formatNumber(model.devices)), .value = cell::number(model.devices)};
    case ModelColumn::Draw:
        return {.text = qs(model.drawText()),
                .muted = model.unknownDraws > 0,
                .editable = typed(figures.draw, inWatts, bounds::deviceWatts, notation),
                .value = ofEach(model.draws, model.unknownDraws, cell::power)};
    case ModelColumn::Weight:
        return {.text = qs(model.massText(notation.units)),
                .muted = model.unknownMasses > 0,
                .editable = typed(figures.mass, inKilograms, bounds::deviceKilograms, notation),
                .value = ofEach(model.masses, model.unknownMasses, std::bind_front(cell::mass, notation.units))};
    case ModelColumn::Height:
        return {.text = figures.height ? qs(formatHeight(*figures.height)) : Words::tr("1U?"),
                .muted = !figures.height,
                .editable = typed(figures.height, inRackUnits, modelHeightRule, notation),
                .value = figures.height ? cell::height(*figures.height) : CellValue()};
    case ModelColumn::Total:
        return {.text = qs(model.totalText()),
                .muted = model.unknownDraws > 0,
                .value = cell::atLeast(model.unknownDraws > 0, cell::power(model.draw))};
    default:
        return model.doubtful()
                   ? RowsView::Cell{.text = Words::tr("Perhaps"), .tip = resembledName(model, catalog)}
                   : RowsView::Cell{.text = isStandIn(*model.type) ? Words::tr("No") : Words::tr("Yes"), .muted = true};
    }
}

Result<Plan> withModelCell(const Plan& plan, const std::string& type, ModelColumn column, const std::string& text,
                           const Notation& notation) {
    ModelFigures figures = figuresOf(**plan.catalog.findEquipment(type));
    const auto read = [&](const NumberRule& rule, auto& figure, auto convert) {
        figure.reset();
        return (text.empty() ? Result<void>()
                             : readTyped(text, rule, notation).map([&](double number) { figure = convert(number); }))
            .and_then([&] { return setModelFigures(plan, type, figures); });
    };
    switch (column) {
    case ModelColumn::Draw: return read(bounds::deviceWatts, figures.draw, watts);
    case ModelColumn::Weight: return read(bounds::deviceKilograms, figures.mass, kilograms);
    default: return read(modelHeightRule, figures.height, nearestHalfUnits);
    }
}

} // namespace rackwright
