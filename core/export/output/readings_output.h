#pragma once

#include "core/records/readings_review.h"

// What `rackwright-cli readings` prints.
namespace rackwright {

std::string readingsToText(const std::vector<ReadingReview>& reviews);
std::string readingsToJson(const std::vector<ReadingReview>& reviews, const Questions& questions);

} // namespace rackwright
