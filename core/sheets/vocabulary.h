#pragma once

#include "core/catalog/item_info.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The words that people use in spreadsheets, in six languages. They are data: `catalog/import/words.json`.
namespace rackwright {

/// In lower case, without accents, with full-width forms made plain and runs of spaces made one.
std::string folded(std::string_view text);
/// The runs of letters and digits of the folded text; "+" counts as a letter.
std::vector<std::string> wordsOf(std::string_view text);
/// Those words joined, which is how names are compared.
std::string squashed(std::string_view text);
bool hasDigit(std::string_view text);

/// Whether the whole text is in a list of the vocabulary, such as "total" or "rear".
bool isWord(std::string_view list, std::string_view text);
/// Whether any word or pair of words of the text is; for Chinese, any part of it.
bool mentionsWord(std::string_view list, std::string_view text);
/// A cell that is empty, or says "TBD", "n/a" or the like.
bool saysUnknown(std::string_view text);

/// The symbol of a unit that is spelt in any usual way: "kw" for "Kilowatts" and "千瓦". Empty for other text.
std::string unitSymbol(std::string_view text);
/// The symbol of the unit that a heading names, as in "Power (kW)" and "weight_lb".
std::string unitOfHeading(std::string_view heading);

/// One name for a maker that goes by several: "hpe" for "Hewlett Packard Enterprise".
std::string makerKey(std::string_view vendor);
bool isKnownMaker(std::string_view vendor);

/// "Nominal Watts" for "NominalWatts".
std::string withSpacedWords(std::string_view heading);

/// The kind of equipment that some words suggest, such as a role and a model. Failing all else, a server.
ItemKind kindSuggestedBy(std::string_view words);

/// How well a heading names a field.
struct Naming {
    std::string field;
    /// Higher is better. From `sureScore` up, the heading means nothing else.
    int score = 0;
};

inline constexpr int likelyScore = 2000;
inline constexpr int sureScore = 3000;

/// The fields of a section, such as "inventory" or "readings", that a heading may name. With `exactly`, it must be a
/// synonym as it stands; otherwise extra words, a second language and one slip are forgiven.
std::vector<Naming> namingsOf(std::string_view section, std::string_view heading, bool exactly = false);

/// Gives each field the column that names it best, and no column twice.
std::map<std::string, int> guessColumns(std::string_view section, const std::vector<std::string>& headings);

} // namespace rackwright
