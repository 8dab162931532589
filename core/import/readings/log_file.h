#pragma once

#include "core/plan/plan.h"
#include "core/sheets/sheet.h"

namespace rackwright {

struct Log {
    Readings series;
    /// What was assumed, and the rows that were left out.
    std::vector<std::string> notes;
    Questions questions;
    std::vector<std::string> files;
    /// For each sheet: its source, its encoding, and the columns that are not used.
    std::vector<std::string> accounts;
};

/// Reads the logs of PDUs, meters, sensors or GPUs. The plan's rack names tell which feeds belong together.
/// Errors name the file.
Result<Log> readLogs(const std::vector<Workbook>& books, const Plan& plan, const Answers& answers = {});
Result<Log> readLogFiles(const std::vector<std::string>& paths, const Plan& plan, const Answers& answers = {});

/// The plan with the log in place of earlier ones from its files, and with what it leaves open.
Plan withLog(Plan plan, const Log& log);

} // namespace rackwright
