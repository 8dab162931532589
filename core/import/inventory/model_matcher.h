#pragma once

#include "core/catalog/catalog.h"

#include <unordered_map>

namespace rackwright::inventory {

struct ModelMatch {
    Shared<Equipment> type;
    /// Otherwise it only resembles the text, and is for the user to confirm.
    bool sure = false;
};

/// Finds the catalog item that a maker and a model name, whatever their case, spacing and punctuation.
class ModelMatcher {
public:
    explicit ModelMatcher(const Catalog& catalog);

    std::optional<ModelMatch> match(std::string_view vendor, std::string_view model) const;

private:
    /// Best first.
    enum class Naming { Whole, Short, Loose };
    struct Entry {
        Shared<Equipment> type;
        std::string maker;
        Naming naming;
    };

    std::optional<ModelMatch> lookUp(const std::string& maker, const std::string& key) const;

    std::unordered_multimap<std::string, Entry> byKey_;
    std::unordered_map<std::string, int> makers_;
};

} // namespace rackwright::inventory
