#pragma once

#include "core/sheets/sheet.h"

#include <QString>

namespace rackwright {

enum class FileKind {
    /// A plan or a brief; also whatever is none of the others.
    Plan,
    /// An inventory or a log.
    Spreadsheet,
    /// NetBox types, a folder of them, or items that a colleague shared.
    CatalogItems,
    /// What a benchmark of serving saved.
    BenchmarkResults,
};

/// What a file that the user opens or drops is meant as.
FileKind kindOfFile(const QString& path);

/// Whether spreadsheets hold readings, and no inventory.
bool areLogs(const std::vector<Workbook>& books);
/// The same for price lists and quotes.
bool arePriceLists(const std::vector<Workbook>& books);

} // namespace rackwright
