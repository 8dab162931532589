#pragma once

#include "core/base/question.h"

#include <nlohmann/json_fwd.hpp>

namespace rackwright {

/// The question, what holds meanwhile, and the flags that answer it.
std::string warningOf(const Question& question);

namespace json {

nlohmann::ordered_json openQuestions(const Questions& questions);

} // namespace json
} // namespace rackwright
