#pragma once

#include "core/plan/plan.h"

#include <QString>

#include <string_view>

namespace rackwright::fuzz {

/// Each fuzzer defines this. A refusal is fine; a crash, an exception or a broken `require` is a finding.
void tryInput(std::string_view input);

void require(bool holds, std::string_view what);

QString scratchPath(const QString& name);
/// Writes a file in the scratch folder, and returns its path.
QString fileOf(const QString& name, std::string_view contents);

/// True for about one input in `many`, and always for the same ones. It rations slow checks.
bool oneIn(std::size_t many, std::string_view input);

/// Does with an accepted plan what its user would do next: checks it, saves it and opens it again.
void usePlan(const Plan& plan);

} // namespace rackwright::fuzz
