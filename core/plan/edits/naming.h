#pragma once

#include "core/base/result.h"

#include <map>
#include <set>

namespace rackwright {

/// Gives a copy of "esx-07" the next number that no "esx-" has. Tell it the originals, then the names that are taken.
class CopyNamer {
public:
    void want(std::string_view original);
    void see(std::string_view taken);
    /// The original's own name, if nothing has that.
    std::string next(const std::string& original);

private:
    std::map<std::string, long, std::less<>> highest_;
    std::set<std::string, std::less<>> free_;
};

/// "CRAH 09" gives "CRAH 10", "UPS A" gives "UPS B", and "Chiller" gives "Chiller 2".
std::string nameAfter(std::string_view name);

/// The start of the names in the row after this one: "A" gives "B", "Z" gives "AA", and "R1-" gives "R2-".
std::string nextRowStem(std::string_view stem);

/// What a pattern can say of the thing that it names.
struct NameFacts {
    /// From 0, in the order in which they are named.
    int index = 0;
    std::string name;
    std::string rack;
    std::string unit;
};

/// Fills in "{01}" or "{A}", which count up from there, and "{name}", "{rack}" and "{u}".
Result<std::string> nameByPattern(std::string_view pattern, const NameFacts& facts);

} // namespace rackwright
