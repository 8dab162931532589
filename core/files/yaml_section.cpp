#include "core/files/yaml_section.h"

#include "core/files/stray_comma.h"

#include <yaml-cpp/depthguard.h>

#include <algorithm>

namespace rackwright::yaml {
namespace {

// Aliases can make a small file expand without end.
constexpr int deepest = 4;
constexpr std::size_t mostScalars = 2000;

std::string lineText(int line) {
    return "line " + std::to_string(line);
}

/// Aliases share their nodes, so a document is small until it is walked. This walk stops at the limits.
void checkExpansion(const YAML::Node& node, int depth, int& values) {
    constexpr int deepestDocument = 32;
    constexpr int mostValues = 200'000;
    if (depth > deepestDocument || ++values > mostValues) {
        throw Complaint{Error{depth > deepestDocument
                                  ? "this is nested too deeply: the limit is 32 levels"
                                  : "with its aliases written out, the file has more than the limit of 200,000 values"}
                            .at(lineText(node.Mark().line + 1))};
    }
    for (const auto& entry : node) {
        if (node.IsMap()) {
            checkExpansion(entry.first, depth + 1, values);
        }
        checkExpansion(node.IsMap() ? entry.second : entry, depth + 1, values);
    }
}

/// Text pasted from a word processor or a web page is indented with no-break spaces.
std::string withPlainIndents(std::string text) {
    constexpr std::string_view noBreak = "\u00A0";
    std::string plain;
    bool indenting = true;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const bool afterMark = !plain.empty() && (plain.back() == ':' || plain.back() == '-');
        if ((indenting || afterMark) && text.compare(index, noBreak.size(), noBreak) == 0) {
            text[++index] = ' ';
        }
        plain += text[index];
        indenting = text[index] == '\n' || (indenting && text[index] == ' ');
    }
    return plain;
}

/// yaml-cpp blames whatever follows a tab, which an editor shows no differently from spaces.
std::string causeOf(const YAML::Exception& problem, std::string_view text) {
    for (int line = 0; line < problem.mark.line && text.find('\n') != std::string_view::npos; ++line) {
        text.remove_prefix(text.find('\n') + 1);
    }
    const bool tabbed = text.substr(0, text.find_first_not_of(" \t")).find('\t') != std::string_view::npos;
    return tabbed ? "the line is indented with a tab; use spaces" : problem.msg;
}

} // namespace

Value::Value(const YAML::Node& node, std::string path, int line) : node_(node), path_(std::move(path)), line_(line) {}

void Value::refuse(const Error& error) const {
    throw Complaint{error.at(lineText(line_) + (path_.empty() ? "" : ", " + path_))};
}

bool Value::empty() const {
    return node_.IsNull() || (node_.IsScalar() && trimmed(node_.Scalar()).empty());
}

std::string Value::text() const {
    if (!node_.IsScalar() && !node_.IsNull()) {
        refuse({std::string("one value is expected here, not ") + (node_.IsMap() ? "keys and values" : "a list")});
    }
    return empty() ? std::string() : std::string(trimmed(node_.Scalar()));
}

std::vector<Value> Value::items() const {
    if (node_.IsMap()) {
        return {*this};
    }
    if (!node_.IsSequence()) {
        refuse({"a list is expected here, with each item after a '- '"});
    }
    std::vector<Value> values;
    for (const YAML::Node& item : node_) {
        values.emplace_back(item, path_ + "[" + std::to_string(values.size()) + "]",
                            item.IsNull() ? line_ : item.Mark().line + 1);
    }
    return values;
}

std::vector<std::pair<std::string, Value>> Value::entries(int depth) const {
    if (!node_.IsMap()) {
        refuse({"keys and values are expected here, written as 'key: value'"});
    }
    if (depth > deepest || node_.size() > mostScalars) {
        refuse({"this is nested too deeply, or has too many keys"});
    }
    std::vector<std::pair<std::string, Value>> own;
    const auto has = [&own](const std::string& key) {
        return std::ranges::any_of(
            own, [&](const auto& entry) { return normalisedKey(entry.first, '_') == normalisedKey(key, '_'); });
    };
    std::optional<Value> merge;
    for (const auto& entry : node_) {
        const int line = entry.first.Mark().line + 1;
        const std::string key = Value(entry.first, path_, line).text();
        if (has(key)) {
            Value(entry.first, path_, line).refuse({inQuotes(key) + " is given twice"});
        }
        if (key == "<<") {
            merge.emplace(entry.second, path_, line);
        } else {
            own.emplace_back(key, Value(entry.second, path_.empty() ? key : path_ + "." + key, line));
        }
    }
    const std::vector<Value> sources = merge ? merge->items() : std::vector<Value>();
    if (sources.size() > deepest) {
        merge->refuse({"too many mappings are merged here"});
    }
    for (const Value& source : sources) {
        for (const auto& entry : source.entries(depth + 1)) {
            if (!has(entry.first)) {
                own.push_back(entry);
            }
        }
    }
    return own;
}

void Value::flatten(const std::string& key, std::vector<std::pair<std::string, Value>>& scalars, int depth) const {
    if (depth > deepest || scalars.size() > mostScalars) {
        refuse({"this is nested too deeply, or has too many keys"});
    }
    if (node_.IsMap()) {
        for (const auto& [inner, value] : entries()) {
            value.flatten(key + "." + normalisedKey(inner, '_'), scalars, depth + 1);
        }
    } else if (!node_.IsSequence()) {
        scalars.emplace_back(key, *this);
    } else if (node_.size() > 0 && node_[0].IsMap()) {
        int number = 0;
        for (const Value& item : items()) {
            item.flatten(key + "." + std::to_string(++number), scalars, depth + 1);
        }
    } else {
        std::string joined;
        for (const Value& item : items()) {
            joined += (joined.empty() ? "" : ", ") + item.text();
        }
        scalars.emplace_back(key, Value(YAML::Node(joined), path_, line_));
    }
}

Section::Section(Value value, const std::vector<std::string_view>& keys) : value_(std::move(value)) {
    for (const auto& [written, entry] : value_.entries()) {
        std::string key = normalisedKey(written, '_');
        if (std::ranges::find(keys, key) == keys.end()) {
            const std::string hint = suggestion(key, keys);
            entry.refuse(
                {"unknown key " + inQuotes(written) +
                 (hint.empty() ? "; the keys here are " + listed(std::vector<std::string>(keys.begin(), keys.end()))
                               : hint)});
        }
        entries_.emplace_back(std::move(key), entry);
    }
}

std::optional<Value> Section::find(std::string_view key) const {
    const auto found = std::ranges::find_if(entries_, [key](const auto& entry) { return entry.first == key; });
    return found == entries_.end() || found->second.empty() ? std::nullopt : std::optional(found->second);
}

Value Section::require(std::string_view key) const {
    const std::optional<Value> value = find(key);
    if (!value) {
        value_.refuse({inQuotes(key) + " is missing"});
    }
    return *value;
}

std::optional<double> Section::number(std::string_view key, const NumberRule& rule) const {
    const std::optional<Value> value = find(key);
    return value ? std::optional(value->number(rule)) : std::nullopt;
}

std::string Section::text(std::string_view key) const {
    const std::optional<Value> value = find(key);
    return value ? value->text() : std::string();
}

std::vector<Value> Section::items(std::string_view key) const {
    const std::optional<Value> value = find(key);
    return value ? value->items() : std::vector<Value>();
}

std::vector<Value> parseAll(const std::string& text) {
    std::vector<Value> documents;
    try {
        const std::string plain = withPlainIndents(text);
        if (const std::optional<int> line = strayCommaIn(plain)) {
            throw Complaint{Error{"this is not valid YAML: a comma stands outside any list"}.at(lineText(*line))};
        }
        for (const YAML::Node& document : YAML::LoadAll(plain)) {
            if (!document.IsNull()) {
                int values = 0;
                checkExpansion(document, 0, values);
                documents.emplace_back(document, "", document.Mark().line + 1);
            }
        }
    } catch (const YAML::DeepRecursion& problem) {
        throw Complaint{Error{"this is nested too deeply"}.at(lineText(problem.mark.line + 1))};
    } catch (const YAML::Exception& problem) {
        throw Complaint{Error{"this is not valid YAML: " + causeOf(problem, text)}.at(lineText(problem.mark.line + 1))};
    }
    if (documents.empty()) {
        throw Complaint{{"the file is empty"}};
    }
    return documents;
}

Value parse(const std::string& text) {
    const std::vector<Value> documents = parseAll(text);
    if (documents.size() > 1) {
        documents[1].refuse({"a second document starts here, and only one is read"});
    }
    return documents.front();
}

} // namespace rackwright::yaml
