#pragma once

#include <optional>
#include <string>

// The one grammar of numbers, behind fields, briefs and spreadsheets.
namespace rackwright {

enum class DecimalMark { Point, Comma };

struct Digits {
    double value = 0;
    /// For "1,200" and "1.200", which are 1.2 in one country and 1200 in another: the mark. `value` is then the
    /// smaller.
    std::optional<DecimalMark> doubtfulMark;
    /// The decimal mark that this number proves its writer to use.
    std::optional<DecimalMark> provenMark;

    double valueWith(DecimalMark mark) const { return doubtfulMark && doubtfulMark != mark ? value * 1000 : value; }
};

/// Digits, with the marks that group them or start their fraction.
std::optional<Digits> readDigits(std::string number);

/// A finite number as a program writes it, with nothing around it.
std::optional<double> plainNumber(std::string_view text);

/// Takes a number from 1 to `most` off the front of `text`, with the spaces around it.
std::optional<int> takeNumber(std::string_view& text, int most = 10'000);

} // namespace rackwright
