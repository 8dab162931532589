#include "core/base/format.h"
#include "core/base/measures.h"
#include "core/plan/fields/setting_makers.h"

namespace rackwright {

std::string SettingInfo::shown(const std::string& value, const Catalog& catalog) const {
    if (form == Form::Number) {
        const Result<double> number = parseNumber(value, rule);
        if (number && rule.unit == "fraction") {
            return formatUpTo(*number * 100, 2) + "%";
        }
        if (number && shownUnit(rule.unit).name != rule.unit) {
            return formatMeasure(*number, rule.unit, 1);
        }
        return number ? formatForField(*number, rule) : value;
    }
    if (form == Form::Item) {
        const Result<Shared<Equipment>> type = catalog.findEquipment(value);
        return type ? (*type)->info.name() : value;
    }
    for (const auto& [choice, name] : choices) {
        if (choice == value) {
            return std::string(name);
        }
    }
    return value;
}

std::string settings::exactText(double amount, double unit) {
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

} // namespace rackwright
