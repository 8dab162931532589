#pragma once

#include "core/catalog/catalog.h"

#include <map>
#include <string>
#include <string_view>

namespace rackwright {

/// Answers the queries of `rackwright-cli estimate`, reading each model file once.
class EstimateQueries {
public:
    /// Relative paths to models are taken from the current folder.
    explicit EstimateQueries(Catalog catalog) : catalog_(std::move(catalog)) {}

    /// One line of JSON, without its line end, for one JSON query: the estimate, or `{"error": ...}`.
    std::string answer(std::string_view jsonLine);

private:
    Catalog catalog_;
    std::map<std::string, Shared<Model>> models_;
};

} // namespace rackwright
