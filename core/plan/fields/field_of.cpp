#include "core/plan/fields/field_of.h"

#include "core/base/format.h"

namespace rackwright {

Field withItemsOf(const Catalog& catalog, const Field& declared) {
    Field field = declared;
    if (field.type == FieldType::Item) {
        for (const auto& [id, type] : catalog.equipment) {
            if (keyOf(type->info.kind) == field.itemKind) {
                field.choices.push_back({id, type->info.name()});
            }
        }
        std::ranges::sort(field.choices, {}, [](const Choice& choice) { return lowered(choice.label); });
    }
    return field;
}

double declare::baseOf(std::string_view unit) {
    static const std::map<std::string_view, double> bases{{"W", 1},
                                                          {"kW", 1e3},
                                                          {"kVA", 1e3},
                                                          {"V", 1},
                                                          {"A", 1},
                                                          {"kg", 1},
                                                          {"mm", 1},
                                                          {"m", metres(1).base},
                                                          {"TB", 1e12},
                                                          {"min", minutes(1).base},
                                                          {"days", days(1).base},
                                                          {"m³/h", cubicMetresPerHour(1).base},
                                                          {"L/min", litresPerMinute(1).base}};
    return bases.at(unit);
}

std::string declare::exactText(double amount, double unit) {
    const double nearest = amount / unit;
    std::string best = formatExact(nearest);
    bool exact = nearest * unit == amount;
    for (const double other : {std::nextafter(nearest, -HUGE_VAL), std::nextafter(nearest, HUGE_VAL)}) {
        if (other * unit == amount && (!exact || formatExact(other).size() < best.size())) {
            best = formatExact(other);
            exact = true;
        }
    }
    return best;
}

Field declare::itemField(const Words& words, ItemKind kind) {
    Field field = ofType(FieldType::Item, words);
    field.itemKind = keyOf(kind);
    return field;
}

Result<Shared<Equipment>> declare::itemOfKind(ItemKind kind, std::string_view id, const Catalog& catalog) {
    Result<Shared<Equipment>> type = catalog.findEquipment(id);
    return type && (*type)->info.kind != kind ? fail((*type)->info.name() + " is not a " + std::string(keyOf(kind)))
                                              : type;
}

} // namespace rackwright
