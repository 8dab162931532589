#pragma once

#include "core/sizing/estimate.h"
#include "core/sizing/hardware.h"
#include "core/store/catalog/catalog_json.h"
#include "tests/support/test_files.h"

#include <random>

namespace rackwright::test {

inline const ModelShape& shapeOf(const char* id) {
    return builtInCatalog().models.at(id)->shape;
}

inline Hardware chip(const char* id) {
    return must(hardwareOf(*builtInCatalog().accelerators.at(id)));
}

inline Hardware systemAsBuilt(const char* id) {
    const Compute& compute = builtInCatalog().equipment.at(id)->compute;
    return must(hardwareOf(*builtInCatalog().accelerators.at(compute.accelerator), compute));
}

/// Seeded choices for property tests.
class Dice {
public:
    template <class Value>
    Value oneOf(std::initializer_list<Value> values) {
        return values.begin()[engine_() % values.size()];
    }

    template <class Enum>
    Enum any() {
        return namesOf<Enum>[engine_() % namesOf<Enum>.size()].value;
    }

    const ModelShape& shape() { return among(builtInCatalog().models).shape; }
    Hardware hardware() { return must(hardwareOf(among(builtInCatalog().accelerators))); }

private:
    template <class Item>
    const Item& among(const Catalog::Items<Item>& items) {
        return *std::next(items.begin(), static_cast<std::ptrdiff_t>(engine_() % items.size()))->second;
    }

    std::mt19937 engine_{2026};
};

inline bool sound(double figure) {
    return std::isfinite(figure) && figure >= 0;
}

inline bool sound(const Ranged<double>& figure) {
    return figure.low > 0 && figure.low < figure.value && figure.value < figure.high && sound(figure.high);
}

inline bool sound(const Ranged<Duration>& time) {
    return sound(Ranged<double>{inSeconds(time.value), inSeconds(time.low), inSeconds(time.high)});
}

inline bool sound(const MemoryUse& memory) {
    return std::ranges::all_of(std::array{memory.weights, memory.kvCache, memory.activations, memory.gradients,
                                          memory.optimizer, memory.runtime},
                               [](Bytes part) { return sound(inBytes(part)); });
}

} // namespace rackwright::test
