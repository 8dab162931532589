#include "core/sheets/vocabulary.h"

#include "core/base/text.h"

#include <QFile>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <unordered_map>

namespace rackwright {
namespace {

constexpr std::size_t longestHeading = 120;

bool isAscii(char letter) {
    return static_cast<unsigned char>(letter) < 0x80;
}

bool inWord(char letter) {
    return !isAscii(letter) || isDigit(letter) || (letter >= 'a' && letter <= 'z') || letter == '+';
}

std::string withPlainLetters(std::string_view text) {
    QString plain;
    for (const QChar letter : QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()))
                                  .normalized(QString::NormalizationForm_KD)
                                  .toLower()) {
        if (letter == u'ß') {
            plain += "ss";
        } else if (letter.category() == QChar::Punctuation_Dash || letter == u'−') {
            plain += '-';
        } else if (letter == u'’' || letter == u'×') {
            plain += letter == u'×' ? 'x' : '\'';
        } else if (letter.unicode() < 0x80 || letter.isLetterOrNumber() || letter.isSurrogate()) {
            plain += letter;
        } else if (!letter.isMark() && letter.category() != QChar::Other_Format) {
            plain += ' ';
        }
    }
    return plain.toStdString();
}

using Synonyms = std::unordered_map<std::string, std::vector<Naming>>;

struct Vocabulary {
    std::map<std::string, Synonyms, std::less<>> sections;
    std::map<std::string, std::set<std::string, std::less<>>, std::less<>> lists;
    std::unordered_map<std::string, std::string> units;
    std::unordered_map<std::string, std::string> makers;
};

Synonyms readSynonyms(const nlohmann::json& fields) {
    Synonyms synonyms;
    for (const auto& [field, tiers] : fields.items()) {
        for (const auto& [tier, least] : {std::pair("sure", sureScore), {"likely", likelyScore}, {"possible", 1000}}) {
            // Earlier in a list is better.
            int score = least + 900;
            for (const std::string& word : tiers.value(tier, std::vector<std::string>())) {
                synonyms[squashed(word)].push_back({field, score--});
            }
        }
    }
    return synonyms;
}

Vocabulary readVocabulary() {
    QFile file(":/catalog/import/words.json");
    const auto data = nlohmann::json::parse(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "");
    Vocabulary read;
    for (const auto& [section, fields] : data.at("headings").items()) {
        read.sections[section] = readSynonyms(fields);
    }
    for (const auto& [list, words] : data.at("words").items()) {
        for (const auto& word : words) {
            read.lists[list].insert(squashed(word.get<std::string>()));
        }
    }
    for (const auto& [key, target] : {std::pair("units", &read.units), {"makers", &read.makers}}) {
        for (const auto& [name, spellings] : data.at(key).items()) {
            (*target)[name] = name;
            for (const auto& spelling : spellings) {
                (*target)[squashed(spelling.get<std::string>())] = name;
            }
        }
    }
    return read;
}

const Vocabulary& vocabulary() {
    static const Vocabulary known = readVocabulary();
    return known;
}

const std::set<std::string, std::less<>>& listNamed(std::string_view name) {
    return vocabulary().lists.at(std::string(name));
}

/// A heading's words, divided also where "powerKw" or "机柜Rack" changes case or script.
std::vector<std::string> headingWords(std::string_view heading) {
    std::string spaced;
    const std::string plain = folded(heading);
    for (const char letter : plain) {
        if (!spaced.empty() && isAscii(spaced.back()) != isAscii(letter)) {
            spaced += ' ';
        }
        spaced += letter;
    }
    return wordsOf(spaced);
}

bool oneSlipApart(std::string_view one, std::string_view other) {
    while (!one.empty() && !other.empty() && one.front() == other.front()) {
        one.remove_prefix(1);
        other.remove_prefix(1);
    }
    while (!one.empty() && !other.empty() && one.back() == other.back()) {
        one.remove_suffix(1);
        other.remove_suffix(1);
    }
    const bool swapped = one.size() == 2 && other.size() == 2 && one[0] == other[1] && one[1] == other[0];
    return swapped || (one.size() <= 1 && other.size() <= 1);
}

/// Ever looser readings of a heading: without its unit, its brackets, its filler words, its second language.
std::vector<std::string> readingsOf(std::string_view heading) {
    // "device_type__manufacturer__name" is a path through a database, of which the last step says most.
    heading.remove_suffix(heading.ends_with("__name") ? std::string_view("__name").size() : 0);
    const std::size_t step = heading.rfind("__");
    heading.remove_prefix(step == std::string_view::npos ? 0 : step + 2);

    std::vector<std::string> words = headingWords(heading);
    std::vector<std::string> readings{joined(words)};
    const auto dropAll = [&](const auto& unwanted) {
        if (!std::ranges::all_of(words, unwanted)) {
            std::erase_if(words, unwanted);
        }
        readings.push_back(joined(words));
    };
    const auto isUnit = [](const std::string& word) { return !unitSymbol(word).empty() && word != "u"; };
    const auto isFiller = [](const std::string& word) { return isWord("filler", word); };
    dropAll(isUnit);
    dropAll(isFiller);
    const std::string plain = folded(heading);
    if (const std::size_t mark = plain.find_first_of("([/|"); mark != std::string::npos && mark > 0) {
        words = headingWords(plain.substr(0, mark));
        readings.push_back(joined(words));
        dropAll(isFiller);
    }
    for (const bool latin : {true, false}) {
        words = headingWords(heading);
        dropAll([&](const std::string& word) { return isAscii(word.front()) != latin || isUnit(word); });
    }
    return readings;
}

} // namespace

std::string folded(std::string_view text) {
    std::string plain = std::ranges::all_of(text, isAscii) ? lowered(text) : withPlainLetters(text);
    std::ranges::replace_if(plain, [](char letter) { return isAscii(letter) && letter < ' '; }, ' ');
    plain.erase(std::unique(plain.begin(), plain.end(), [](char one, char next) { return one == ' ' && next == ' '; }),
                plain.end());
    plain.erase(plain.find_last_not_of(' ') + 1);
    return plain.starts_with(' ') ? plain.substr(1) : plain;
}

std::vector<std::string> wordsOf(std::string_view text) {
    std::vector<std::string> words;
    bool open = false;
    for (const char letter : folded(text)) {
        if (inWord(letter)) {
            (open ? words.back() : words.emplace_back()) += letter;
        }
        open = inWord(letter);
    }
    return words;
}

std::string squashed(std::string_view text) {
    std::string key = folded(text);
    std::erase_if(key, [](char letter) { return !inWord(letter); });
    return key;
}

bool hasDigit(std::string_view text) {
    return std::ranges::any_of(text, isDigit);
}

bool isWord(std::string_view list, std::string_view text) {
    return !text.empty() && listNamed(list).contains(squashed(text));
}

bool mentionsWord(std::string_view list, std::string_view text) {
    const auto& known = listNamed(list);
    std::string previous;
    for (const std::string& word : wordsOf(text)) {
        const auto within = [&](const std::string& entry) {
            return !isAscii(entry.front()) && word.find(entry) != std::string::npos;
        };
        if (known.contains(word) || known.contains(previous + word) ||
            (!std::ranges::all_of(word, isAscii) && std::ranges::any_of(known, within))) {
            return true;
        }
        previous = word;
    }
    return false;
}

bool saysUnknown(std::string_view text) {
    const bool couldBeWord = text.size() < 24 && (!hasDigit(text) || text.starts_with('#'));
    return couldBeWord && (squashed(text).empty() || isWord("unknown", text));
}

std::string unitSymbol(std::string_view text) {
    if (text.find('%') != std::string_view::npos && squashed(text).empty()) {
        return "%";
    }
    const auto found = vocabulary().units.find(squashed(text));
    return found == vocabulary().units.end() ? std::string() : found->second;
}

std::string unitOfHeading(std::string_view heading) {
    const std::vector<std::string> words = headingWords(heading);
    // "Power in kW" names kilowatts, not inches, so the last unit counts.
    for (auto word = words.rbegin(); word != words.rend(); ++word) {
        if (std::string symbol = unitSymbol(*word); !symbol.empty()) {
            // "kW" is split in two by whatever divides words at their capitals.
            const bool kilo = word + 1 != words.rend() && word[1] == "k" && !unitSymbol("k" + symbol).empty();
            return kilo ? "k" + symbol : symbol;
        }
    }
    const std::string key = joined(words);
    for (const char* ending : {"kwh", "kw", "kg", "lbs", "lb", "watts"}) {
        if (key.ends_with(ending)) {
            return unitSymbol(ending);
        }
    }
    return heading.find('%') != std::string_view::npos ? "%" : "";
}

bool isKnownMaker(std::string_view vendor) {
    return vocabulary().makers.contains(makerKey(vendor));
}

std::string withSpacedWords(std::string_view heading) {
    std::string spaced;
    for (std::size_t at = 0; at < heading.size(); ++at) {
        const auto isSmall = [&](std::size_t index) {
            return index < heading.size() && heading[index] >= 'a' && heading[index] <= 'z';
        };
        const bool starts = heading[at] >= 'A' && heading[at] <= 'Z' && at > 1 && isSmall(at - 1) && isSmall(at - 2);
        spaced += starts ? " " : "";
        spaced += heading[at];
    }
    return spaced;
}

std::string makerKey(std::string_view vendor) {
    std::vector<std::string> words = wordsOf(vendor);
    while (words.size() > 1 && isWord("company", words.back())) {
        words.pop_back();
    }
    const auto found = vocabulary().makers.find(joined(words));
    return found == vocabulary().makers.end() ? joined(words) : found->second;
}

ItemKind kindSuggestedBy(std::string_view words) {
    for (const ItemKind kind : {ItemKind::Pdu, ItemKind::Ups, ItemKind::Panel, ItemKind::Switch, ItemKind::Storage}) {
        if (mentionsWord(keyOf(kind), words)) {
            return kind;
        }
    }
    return ItemKind::Server;
}

std::vector<Naming> namingsOf(std::string_view section, std::string_view heading, bool exactly) {
    const Synonyms& synonyms = vocabulary().sections.find(section)->second;
    if (heading.empty() || heading.size() > longestHeading) {
        return {};
    }
    const auto marked = [](std::vector<Naming> namings, int penalty) {
        std::ranges::for_each(namings, [&](Naming& naming) { naming.score -= penalty; });
        return namings;
    };
    const std::vector<std::string> readings = exactly ? std::vector{squashed(heading)} : readingsOf(heading);
    for (std::size_t index = 0; index < readings.size(); ++index) {
        if (const auto found = synonyms.find(readings[index]); found != synonyms.end()) {
            return marked(found->second, index < 2 ? 0 : 200);
        }
    }
    if (exactly) {
        return {};
    }
    std::vector<Naming> slips;
    for (const auto& [word, namings] : synonyms) {
        const bool latin = std::ranges::all_of(word, isAscii);
        if (latin && word.size() >= 5 && !hasDigit(heading) && oneSlipApart(word, readings[1])) {
            std::ranges::copy(marked(namings, 1000), std::back_inserter(slips));
        }
    }
    // Failing all else, the unit tells.
    const auto byUnit = synonyms.find(unitOfHeading(heading));
    const bool telling = byUnit != synonyms.end() && byUnit->first.size() + (byUnit->first == "w" ? 1 : 0) > 1;
    return slips.empty() && telling && !mentionsWord("not-a-draw", heading) ? marked(byUnit->second, 1500) : slips;
}

std::map<std::string, int> guessColumns(std::string_view section, const std::vector<std::string>& headings) {
    std::vector<std::tuple<int, int, std::string>> claims;
    for (std::size_t column = 0; column < headings.size(); ++column) {
        for (const Naming& naming : namingsOf(section, headings[column])) {
            claims.emplace_back(-naming.score, static_cast<int>(column), naming.field);
        }
    }
    std::ranges::sort(claims);
    std::map<std::string, int> columns;
    std::set<int> taken;
    for (const auto& [score, column, field] : claims) {
        if (!taken.contains(column) && columns.emplace(field, column).second) {
            taken.insert(column);
        }
    }
    return columns;
}

} // namespace rackwright
