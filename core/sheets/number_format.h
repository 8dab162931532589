#pragma once

#include <string>
#include <string_view>

// Private to this folder.
namespace rackwright {

/// What a workbook's number format adds to the meaning of a number.
struct NumberFormat {
    /// A unit, a currency or "%".
    std::string unit;
    /// What the number is multiplied by to be in that unit.
    double scale = 1;
    bool date = false;
};

/// `code` is empty for a format that is built in, and known by its id alone.
NumberFormat numberFormatOf(int id, std::string_view code);

} // namespace rackwright
