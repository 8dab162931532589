#pragma once

#include "core/base/ids.h"
#include "core/base/measures.h"
#include "core/base/names.h"
#include "core/findings/rule.h"

#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace rackwright {

/// What a finding is about. With no id, it is the whole site.
struct Subject {
    std::string name;
    std::optional<RackId> rack;
    std::optional<DeviceId> device;
    std::optional<WorkloadId> workload;
    std::optional<PlantId> plant;
    std::optional<ZoneId> zone;
    std::optional<RoomId> room;

    /// The id of the most particular thing named, or 0. Ids of all kinds come from one counter.
    std::int64_t key() const;
    bool operator==(const Subject&) const = default;
};

/// Who accepts a finding, and why.
struct Acceptance {
    std::string by;
    std::string reason;

    bool operator==(const Acceptance&) const = default;
};

/// Something that a rule found wrong, doubtful or unknown.
struct Finding {
    const Rule* rule = nullptr;
    Severity severity = Severity::Error;
    Resource resource = Resource::Other;
    Subject subject;
    /// A sentence that does not name the subject, so that repeats can be grouped.
    std::string message;
    /// What would clear it.
    std::string action;
    /// It is worse the further `required` is above `available`.
    std::optional<double> required;
    std::optional<double> available;
    std::string unit;
    /// How the figures are reached, and on whose authority.
    std::string formula;
    std::string_view source;
    /// The better first.
    std::vector<Fix> fixes;
    /// Further subjects of which all this is equally true.
    std::vector<Subject> alike;
    /// Which it is, where one rule can find several things in one subject. It is an id, and is never shown.
    std::string instance;
    /// How bad it is, where it has no figures to say so. A waiver holds until this grows.
    std::optional<double> extent;
    std::optional<Acceptance> waiver;
    /// It was waived, and has worsened since.
    bool reopened = false;
    /// The build phase at whose end it holds, if it is gone by the last.
    std::optional<int> phase;

    std::optional<double> margin() const;
    bool operator==(const Finding&) const = default;
};

using Findings = std::vector<Finding>;

/// What its figures are shown in, given the plan's units.
inline Units unitsOf(const Finding& finding, Units units) {
    const bool cools = isOneOf(finding.resource, {Resource::AirCooling, Resource::LiquidCooling});
    return cools && !finding.subject.rack && !finding.subject.device ? units.forCooling() : units;
}

/// It is open only for want of a figure that someone can type in.
inline bool lacksFigure(const Finding& finding) {
    return finding.severity == Severity::NotAssessed && !finding.waiver && !finding.rule->fields.empty();
}

/// Which finding it is, from one evaluation to the next.
using FindingKey = std::pair<const Rule*, std::int64_t>;
inline FindingKey identityOf(const Finding& finding) {
    return {finding.rule, finding.subject.key()};
}

/// Equal for findings that say the same thing, whatever their subjects.
std::size_t likenessOf(const Finding& finding);

/// Findings that say the same thing of several subjects. It points into them, and must not outlive them.
struct FindingGroup {
    std::vector<const Finding*> parts;

    const Finding& first() const { return *parts.front(); }
    std::size_t size() const;
    std::vector<Subject> subjects(std::size_t most = std::string::npos) const;
    /// "A01", "A01 and A02", or "16 racks" when there are more than `most`.
    std::string where(std::size_t most) const;
};

class FindingGrouper {
public:
    void add(const Finding& finding, std::size_t likeness);
    /// Open before waived, worst first, and otherwise in the order added.
    std::vector<FindingGroup> finish() &&;

private:
    std::unordered_map<std::size_t, std::size_t> indexes_;
    std::vector<FindingGroup> groups_;
};

/// One finding for each subject.
Findings flattened(const std::vector<FindingGroup>& groups);

} // namespace rackwright
