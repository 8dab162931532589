#pragma once

#include "core/base/measures.h"
#include "core/base/names.h"
#include "core/base/result.h"
#include "core/base/text.h"

#include <string_view>

namespace rackwright {

/// What a bare number could be mistaken for in some inputs. It is then refused.
enum class Doubt {
    None,
    /// "400.000" is four hundred thousand in much of the world.
    Thousands,
    /// "1" is the whole, or one per cent.
    PerCent,
};

/// What a number typed for one input may be.
struct NumberRule {
    double least = 0;
    double most = 1e15;
    bool whole = false;
    /// The unit that a bare number is in. Related units convert: "400 W" for "kW", "2 s" for "ms".
    /// "fraction" takes "60%" as 0.6, and whole numbers take the scale letters k, M, B and T.
    std::string_view unit;
    Doubt doubt = Doubt::None;
    /// It takes scale letters, as in "900k", and in a field the currency's sign.
    bool money = false;
    /// It is what a room or a unit of plant removes.
    bool cooling = false;

    ShownUnit shownIn(Units units) const { return (cooling ? units.forCooling() : units).unit(unit); }
};

/// Reads a number as people type it: "2,000", "2 000", "2e9", "2B", "0,95", "35 kW".
/// Text that could mean two things, such as "1,200" where decimals are allowed, is refused with the fix.
Result<double> parseNumber(std::string_view text, const NumberRule& rule);

/// A value with its unit, to six decimals and without separators, so that parseNumber reads it back: "1200 kg".
std::string formatForField(double value, const NumberRule& rule);

/// The same for reading: "2,048", "2B", "25%", "1 day". A whole number reads back exactly.
std::string formatReadably(double value, const NumberRule& rule);

/// A figure that has been through a change of units, such as 1700.971388 kg, to four digits. Others are kept whole.
double withoutConversionNoise(double value, const NumberRule& rule);

/// Every digit of a value, written so that parseNumber has no doubt of it.
std::string formatBeyondDoubt(double value, const NumberRule& rule);

/// The value itself, if the rule allows it.
Result<double> checkNumber(double value, const NumberRule& rule, Units units = {});

/// Reads yes or no in the usual spellings.
Result<bool> parseFlag(std::string_view text);

/// Says that `text` is none of `keys`, and lists them.
Error unknownChoice(std::string_view text, const std::vector<std::string_view>& keys);

/// Reads an enumeration's key, whatever its case and separators.
template <class Enum>
Result<Enum> parseChoice(std::string_view text) {
    if (const std::optional<Enum> value = fromKey<Enum>(normalisedKey(text, '-'))) {
        return *value;
    }
    return fail(unknownChoice(text, allKeys<Enum>()));
}

} // namespace rackwright
