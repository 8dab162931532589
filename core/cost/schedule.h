#pragma once

#include "core/base/calendar.h"
#include "core/cost/bill.h"

namespace rackwright::cost {

enum class Stage { Preparing, Delivery, Works, Installing, Migrating };

/// One step towards going live. Days count from the start.
struct Task {
    std::string name;
    /// What sets its length, where that is one item.
    std::string detail;
    Stage stage = Stage::Preparing;
    int start = 0;
    int end = 0;
    /// The days by which it can slip without moving the go-live date.
    int slack = 0;
    /// The tasks that must end first, by index.
    std::vector<std::size_t> after;
};

struct Schedule {
    Date start;
    /// Each after those that it waits for.
    std::vector<Task> tasks;
    int days = 0;
    /// The day on which the last equipment arrives.
    int delivered = 0;
    /// Items with no lead time. While there are any, the dates are the earliest possible.
    std::vector<std::string> undated;

    Date goLive() const { return start + days; }
    double weeks() const { return days / 7.0; }
    /// The longest task with no slack; null if there is nothing to do.
    const Task* critical() const;
};

/// `today` is the start, unless the terms state one.
Schedule scheduleOf(const Bill& bill, const Terms& terms, Date today);

/// Going live on rented capacity: the same steps, with nothing to deliver or build.
double weeksToRent(const Terms& terms);

} // namespace rackwright::cost
