#pragma once

#include "core/records/model_review.h"
#include "ui/widgets/rows_view.h"

// The table of models, which the import's preview and the Inventory page share.
namespace rackwright {

enum class ModelColumn { Status, Model, Devices, Draw, Weight, Height, Total, Match };

std::vector<RowsView::Heading> modelHeadings();
RowsView::Cell modelCell(const ModelReview& model, int column, const Catalog& catalog);

/// The name of the catalog item that a doubtful model may be.
QString resembledName(const ModelReview& model, const Catalog& catalog);

} // namespace rackwright
