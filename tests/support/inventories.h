#pragma once

#include "core/import/inventory/import.h"
#include "tests/support/plans.h"

namespace rackwright::test {

/// Imports text as a file of that name.
Result<inventory::Import> imported(std::string_view text, const Plan& plan = newPlan("Test"),
                                   const inventory::Choices& choices = {}, const QString& name = "hall.csv");

/// Each device of the active option as "A01 U3–4 db-1 650W", with "?" for an unknown draw.
std::vector<std::string> layoutOf(const Plan& plan);

/// Throws if there is none.
Device deviceCalled(const Plan& plan, std::string_view name);

/// Each as "row 3: why".
std::vector<std::string> notesOf(const inventory::Import& import);

struct TestSheet {
    std::string name;
    /// Cells are divided by commas.
    std::vector<std::string> rows;
    /// As "B2:B4".
    std::vector<std::string> merges;
};

/// Writes a workbook as Excel would, with numbers as numbers, and returns its path.
QString writeWorkbook(const Scratch& scratch, const std::vector<TestSheet>& sheets);

} // namespace rackwright::test
