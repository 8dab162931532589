#pragma once

#include "core/store/catalog/catalog_json.h"
#include "core/workload/workload_benchmarks.h"
#include "core/workload/workload_inputs.h"
#include "tests/support/test_files.h"

#include <algorithm>

namespace rackwright::test {

using Inputs = std::vector<std::pair<std::string, std::string>>;

/// The workload with these inputs set, as the form sets them.
inline Workload answered(Workload workload, const Inputs& inputs) {
    for (const auto& [key, text] : inputs) {
        workload = must(withAnswer(workload, key, text));
    }
    return workload;
}

inline Workload workloadOf(WorkloadKind kind, std::string model, const Inputs& inputs) {
    return answered({.id = {1000}, .name = "Job", .kind = kind, .model = std::move(model)}, inputs);
}

inline Workload presetOf(std::string_view key, const Inputs& inputs = {}) {
    const Workload& preset = std::ranges::find(workloadPresets(), key, &Preset::key)->workload;
    return answered({{1000}, preset.name, preset.kind, preset.model, preset.inputs}, inputs);
}

inline Shared<Equipment> systemOf(std::string_view id) {
    return must(builtInCatalog().findEquipment(id));
}

} // namespace rackwright::test
