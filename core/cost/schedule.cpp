#include "core/cost/schedule.h"

#include <algorithm>
#include <cmath>

namespace rackwright::cost {
namespace {

using Indexes = std::vector<std::size_t>;

class Planner {
public:
    explicit Planner(Schedule& schedule) : tasks_(schedule.tasks) {}

    /// Returns what the next task must wait for: this one, or its forerunners if it takes no time.
    Indexes add(std::string name, Stage stage, double weeks, Indexes after, std::string detail = {}) {
        const int length = static_cast<int>(std::ceil(weeks * 7 - 1e-9));
        if (length <= 0) {
            return after;
        }
        const int start = endOf(after);
        tasks_.push_back({std::move(name), std::move(detail), stage, start, start + length, 0, std::move(after)});
        return {tasks_.size() - 1};
    }

    int endOf(const Indexes& tasks) const {
        int end = 0;
        for (const std::size_t task : tasks) {
            end = std::max(end, tasks_[task].end);
        }
        return end;
    }

    void findSlack(int days) {
        std::vector<int> latestEnds(tasks_.size(), days);
        for (std::size_t index = tasks_.size(); index-- > 0;) {
            Task& task = tasks_[index];
            task.slack = latestEnds[index] - task.end;
            for (const std::size_t earlier : task.after) {
                latestEnds[earlier] = std::min(latestEnds[earlier], task.start + task.slack);
            }
        }
    }

private:
    std::vector<Task>& tasks_;
};

Indexes both(Indexes one, const Indexes& other) {
    one.insert(one.end(), other.begin(), other.end());
    return one;
}

/// The line of a category that takes longest to come; null if it has none.
const Need* slowestIn(const Bill& bill, Category category) {
    const Need* slowest = nullptr;
    for (const BillLine& line : bill.lines) {
        if (line.need.category == category && (slowest == nullptr || line.need.leadWeeks > slowest->leadWeeks)) {
            slowest = &line.need;
        }
    }
    return slowest;
}

double installWeeks(const Bill& bill, const Terms& terms) {
    constexpr double devicesAWeek = 40;
    const BillLine* line = bill.find(needOf(Allowance::InstallDevice, 1).id);
    const double assumed = line == nullptr ? 0 : std::ceil(line->need.quantity / devicesAWeek);
    return terms.maybe(Term::InstallWeeks).value_or(assumed);
}

Indexes addMigration(Planner& planner, const Terms& terms, const Indexes& ordered, const Indexes& ready) {
    const Indexes assessed = planner.add("Migration assessment", Stage::Migrating, terms[Term::AssessWeeks], ordered);
    Indexes last = planner.add("Initial data load", Stage::Migrating, terms[Term::SeedWeeks], both(assessed, ready));
    last = planner.add("Staged cutover", Stage::Migrating, terms[Term::CutoverWeeks], last);
    return planner.add("Validation, with rollback ready", Stage::Migrating, terms[Term::ValidateWeeks], last);
}

Indexes addOrder(Planner& planner, const Terms& terms, const Indexes& surveyed) {
    const Indexes proven = planner.add("Proof of concept", Stage::Preparing, terms[Term::PilotWeeks], {});
    return planner.add("Approval and order", Stage::Preparing, terms[Term::OrderWeeks], both(surveyed, proven));
}

} // namespace

const Task* Schedule::critical() const {
    const auto longest = std::ranges::max_element(
        tasks, {}, [](const Task& task) { return task.slack == 0 ? task.end - task.start : 0; });
    return longest == tasks.end() ? nullptr : &*longest;
}

Schedule scheduleOf(const Bill& bill, const Terms& terms, Date today) {
    Schedule schedule{.start = parseDate(terms.text(Term::Start)).value_or(today)};
    if (bill.lines.empty()) {
        return schedule;
    }
    for (const BillLine& line : bill.lines) {
        if (!line.need.leadWeeks && isDelivered(line.need.category)) {
            schedule.undated.push_back(line.need.name);
        }
    }
    Planner planner(schedule);
    const Indexes ordered =
        addOrder(planner, terms, planner.add("Site survey", Stage::Preparing, terms[Term::SurveyWeeks], {}));
    Indexes onSite = ordered;
    for (const Named<Category>& category : namesOf<Category>) {
        if (const Need* slowest = slowestIn(bill, category.value);
            slowest != nullptr && category.value != Category::Works) {
            onSite = both(onSite, planner.add("Delivery: " + lowered(category.label), Stage::Delivery,
                                              slowest->leadWeeks.value_or(0), ordered, slowest->name));
        }
    }
    schedule.delivered = planner.endOf(onSite);
    if (const Need* slowest = slowestIn(bill, Category::Works)) {
        const Indexes parts =
            planner.add("Works: lead time", Stage::Works, slowest->leadWeeks.value_or(0), ordered, slowest->name);
        onSite = both(onSite, planner.add("Works: fitting", Stage::Works, terms[Term::WorksWeeks], parts));
    }
    Indexes ready = planner.add("Installation", Stage::Installing, installWeeks(bill, terms), onSite);
    ready = planner.add("Burn-in and acceptance", Stage::Installing, terms[Term::BurnInWeeks], ready);
    schedule.days = planner.endOf(addMigration(planner, terms, ordered, ready));
    planner.findSlack(schedule.days);
    return schedule;
}

double weeksToRent(const Terms& terms) {
    Schedule schedule;
    Planner planner(schedule);
    const Indexes ordered = addOrder(planner, terms, {});
    return planner.endOf(addMigration(planner, terms, ordered, ordered)) / 7.0;
}

} // namespace rackwright::cost
