#pragma once

#include "ui/render/pdf.h"

namespace rackwright {

/// For Word: real headings, paragraphs and tables, with drawings as pictures. It runs and fails as writePdf does.
Result<void> writeDocx(const Document& document, Paper paper, const QString& path, const Progress& progress = {});

/// Word for a path that ends in .docx, and otherwise PDF.
Result<void> writeDocument(const Document& document, Paper paper, const QString& path, const Progress& progress = {});

/// By its name.
bool isWordFile(const QString& path);

} // namespace rackwright
