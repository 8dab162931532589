#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

// The programs whose exports and logs are known by their headings. They are data: `catalog/import/sources.json`.
namespace rackwright {

struct Source {
    /// "NetBox racks"
    std::string name;
    /// "devices", "racks", "feeds", "types", "supporting", "cables" or "readings".
    std::string lists;
    /// The squashed headings that together tell it from any other table.
    std::vector<std::string> needs;
    /// The field of each squashed heading that its words alone would not give; "none" for one that only looks like one.
    std::map<std::string, std::string> fields;
    /// Conventions of the program, such as "load-includes-cabinet".
    std::set<std::string, std::less<>> habits;
    /// For a file with no headings, whose rows each start with their kind: that word, and each column's field.
    std::string record;
    std::vector<std::string> columns;

    /// Null for a heading that is read by its words.
    const std::string* fieldOf(std::string_view heading) const;
};

/// The source that most of these headings identify, or null.
const Source* sourceWith(const std::vector<std::string>& headings);
const Source* sourceOfRecord(std::string_view firstCell);

} // namespace rackwright
