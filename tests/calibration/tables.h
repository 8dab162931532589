// Reading the tables of measurements. Everything here throws std::runtime_error if it cannot.
#pragma once

#include "core/catalog/catalog.h"
#include "core/sizing/hardware.h"
#include "tests/calibration/samples.h"

#include <map>
#include <stdexcept>

namespace rackwright::fitting {

using Row = std::map<std::string, std::string>;

template <class T>
T orThrow(Result<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().message);
    }
    return std::move(*result);
}

std::vector<Row> readTable(const QString& folder, const char* name);
Hardware hardwareNamed(const std::string& id);
Shared<Model> modelNamed(const QString& folder, const std::string& id);
int wholeIn(const Row& row, const char* column);
Samples weighted(Samples samples);

} // namespace rackwright::fitting
