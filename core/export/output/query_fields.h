#pragma once

#include "core/sizing/inference.h"
#include "core/sizing/training.h"

#include <nlohmann/json_fwd.hpp>

// The fields of an `estimate` query. Errors name the field.
namespace rackwright {

/// A deployment, and what is asked of it besides its speeds.
struct ServingQuestion {
    InferenceQuery query;
    std::optional<double> requestsPerSecond;
    /// Of the times that are answered, and of the targets.
    std::optional<double> percentile;
    std::optional<double> targetTpotMs;
    std::optional<double> targetTtftMs;
    std::optional<double> confidence;
};

struct QuerySubject {
    bool training = false;
    std::string model;
    std::string accelerator;
};

Result<QuerySubject> subjectOf(const nlohmann::json& json);

/// A checked query, with defaults for what is not stated. With no parallelism stated, the best layout is chosen.
Result<ServingQuestion> servingQuestionOf(const nlohmann::json& json, const ModelShape& shape,
                                          const Hardware& hardware);
Result<TrainingQuery> trainingQueryOf(const nlohmann::json& json, const ModelShape& shape, const Hardware& hardware);

} // namespace rackwright
