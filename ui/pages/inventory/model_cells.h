#pragma once

#include "core/base/typed_text.h"
#include "core/records/model_review.h"
#include "ui/widgets/rows_view.h"

// The table of models, which the import's preview and the Inventory page share.
namespace rackwright {

enum class ModelColumn { Status, Model, Devices, Draw, Weight, Height, Total, Match };

std::vector<RowsView::Heading> modelHeadings();
RowsView::Cell modelCell(const ModelReview& model, int column, const Catalog& catalog, const Notation& notation);

/// The plan once that is typed over a model's draw, weight or height.
Result<Plan> withModelCell(const Plan& plan, const std::string& type, ModelColumn column, const std::string& text,
                           const Notation& notation);

/// The name of the catalog item that a doubtful model may be.
QString resembledName(const ModelReview& model, const Catalog& catalog);

} // namespace rackwright
