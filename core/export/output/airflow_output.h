#pragma once

#include "core/document/blocks/air_report.h"

namespace rackwright {

/// What the `airflow` command found.
struct AirflowResult {
    std::vector<air::RoomEstimate> rooms;
    InletReadings readings;
    /// For the one rack that was asked about.
    std::optional<std::vector<air::Remedy>> remedies;
};

std::string airflowToJson(const AirflowResult& result);
std::string airflowToText(const AirflowResult& result);

} // namespace rackwright
