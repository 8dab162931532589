#pragma once

#include "core/base/parse.h"

#include <yaml-cpp/yaml.h>

#include <optional>
#include <string>
#include <vector>

// Reading a YAML file so that every complaint has its line and its key.
namespace rackwright::yaml {

/// Thrown by Value and Section, and turned into a Result by whoever reads the file.
struct Complaint {
    Error error;
};

/// One node, with the path of keys that leads to it.
class Value {
public:
    Value(const YAML::Node& node, std::string path, int line);

    [[noreturn]] void refuse(const Error& error) const;

    template <class T>
    T accept(Result<T> result) const {
        if (!result) {
            refuse(result.error());
        }
        if constexpr (!std::is_void_v<T>) {
            return std::move(*result);
        }
    }

    bool empty() const;
    bool isMapping() const { return node_.IsMap(); }
    bool isList() const { return node_.IsSequence(); }
    std::string text() const;
    double number(const NumberRule& rule) const { return accept(parseNumber(text(), rule)); }
    /// A single mapping counts as a list of one.
    std::vector<Value> items() const;
    /// The keys as written, with `<<` merges followed. A repeated key is refused.
    std::vector<std::pair<std::string, Value>> entries(int depth = 0) const;
    /// Every scalar beneath this one, under dotted keys that start with `key`.
    void flatten(const std::string& key, std::vector<std::pair<std::string, Value>>& scalars, int depth = 0) const;

private:
    YAML::Node node_;
    std::string path_;
    int line_;
};

/// A mapping whose keys are known. Any other key is refused, with the nearest one.
class Section {
public:
    Section(Value value, const std::vector<std::string_view>& keys);

    /// None where the key is left out, or has no value.
    std::optional<Value> find(std::string_view key) const;
    Value require(std::string_view key) const;
    std::optional<double> number(std::string_view key, const NumberRule& rule) const;
    /// Each is empty where the key is left out.
    std::string text(std::string_view key) const;
    std::vector<Value> items(std::string_view key) const;

private:
    Value value_;
    std::vector<std::pair<std::string, Value>> entries_;
};

/// The one document in `text`. It may nest 32 deep, and hold 200,000 values with its aliases written out.
Value parse(const std::string& text); /// Every document, of which there is at least one.
std::vector<Value> parseAll(const std::string& text);

} // namespace rackwright::yaml
