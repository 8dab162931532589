#include "core/sheets/number_format.h"

#include "core/base/text.h"
#include "core/sheets/vocabulary.h"

#include <algorithm>
#include <cmath>

namespace rackwright {
namespace {

/// A format's first section as its codes, and as the text that it prints as it stands.
std::pair<std::string, std::string> codesAndTextOf(std::string_view code) {
    std::string codes;
    std::string text;
    for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
        const char letter = code[at];
        if (letter == '"' || letter == '[') {
            const std::size_t end = std::min(code.find(letter == '"' ? '"' : ']', at + 1), code.size());
            const std::string_view inside = code.substr(at + 1, end - at - 1);
            // "[$€-407]" is a currency and a locale.
            text += letter == '"' ? inside : inside.starts_with('$') ? inside.substr(1, inside.find('-') - 1) : "";
            at = end;
        } else if (letter == '\\' || letter == '_' || letter == '*') {
            text += letter == '\\' ? code.substr(at + 1, 1) : "";
            ++at;
        } else {
            (static_cast<unsigned char>(letter) >= 0x80 ? text : codes) += letter;
        }
    }
    return {lowered(codes), std::string(trimmed(text))};
}

} // namespace

NumberFormat numberFormatOf(int id, std::string_view code) {
    const auto [codes, text] = codesAndTextOf(code);
    // The ids are those of ECMA-376, part 1, 18.8.30.
    if (codes.find('%') != std::string::npos || (code.empty() && (id == 9 || id == 10))) {
        return {"%", 100};
    }
    if (code.empty() || codes.find_first_of("yd") != std::string::npos) {
        return {.date = !code.empty() || (id >= 14 && id <= 17) || id == 22};
    }
    const bool currency =
        text == "€" || text == "£" || text == "¥" ||
        (text.size() == 3 && std::ranges::all_of(text, [](char letter) { return letter >= 'A' && letter <= 'Z'; }));
    if (!currency && unitSymbol(text).empty() && lowered(text) != "days") {
        return {};
    }
    // Each comma after the last digit divides by a thousand.
    const std::string_view tail = std::string_view(codes).substr(codes.find_last_of("0#?") + 1);
    return {text, std::pow(1000.0, -static_cast<double>(std::ranges::count(tail, ',')))};
}

} // namespace rackwright
