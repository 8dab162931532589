#pragma once

#include "core/io/output/json_values.h"
#include "core/model/budget.h"

// Private to core/io.
namespace rackwright::json {

inline Json of(const Budget& budget) {
    return {{"name", budget.label},
            {"resource", keyOf(budget.resource)},
            {"required", figure(budget.required)},
            {"available", figure(budget.available)},
            {"unit", budget.unit},
            {"incomplete", budget.partial}};
}

} // namespace rackwright::json
