#include "core/findings/finding.h"

#include "core/base/format.h"
#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace rackwright {

std::int64_t Subject::key() const {
    const auto value = [](const auto& id) { return id ? id->value : 0; };
    for (const std::int64_t id :
         {value(device), value(rack), value(workload), value(plant), value(zone), value(room)}) {
        if (id != 0) {
            return id;
        }
    }
    return 0;
}

std::optional<double> Finding::margin() const {
    return required && available ? std::optional(*available - *required) : std::nullopt;
}

std::size_t likenessOf(const Finding& finding) {
    const std::string accepted = finding.waiver ? finding.waiver->by + "\n" + finding.waiver->reason : "";
    return std::hash<std::string>()(std::string(finding.rule->id) + "\n" + finding.message + "\n" + accepted +
                                    (finding.reopened ? "\n" : ""));
}

std::size_t FindingGroup::size() const {
    std::size_t count = 0;
    for (const Finding* part : parts) {
        count += 1 + part->alike.size();
    }
    return count;
}

std::vector<Subject> FindingGroup::subjects(std::size_t most) const {
    std::vector<Subject> all;
    for (auto part = parts.begin(); part != parts.end() && all.size() < most; ++part) {
        all.push_back((*part)->subject);
        all.insert(all.end(), (*part)->alike.begin(), (*part)->alike.end());
    }
    all.resize(std::min(all.size(), most));
    return all;
}

std::string FindingGroup::where(std::size_t most) const {
    const Subject& sample = first().subject;
    const auto isLikeFirst = [&](const Finding* part) {
        return part->subject.device.has_value() == sample.device.has_value() && (sample.device || part->subject.rack);
    };
    if (size() > most && (sample.device || sample.rack) && std::ranges::all_of(parts, isLikeFirst)) {
        return formatCount(static_cast<double>(size()), sample.device ? "device" : "rack");
    }
    std::vector<std::string> names;
    for (const Subject& subject : subjects()) {
        names.push_back(subject.name);
    }
    return listed(names, most);
}

void FindingGrouper::add(const Finding& finding, std::size_t likeness) {
    const auto [entry, isNew] = indexes_.try_emplace(likeness, groups_.size());
    (isNew ? groups_.emplace_back() : groups_[entry->second]).parts.push_back(&finding);
}

std::vector<FindingGroup> FindingGrouper::finish() && {
    std::map<std::pair<bool, Severity>, std::vector<FindingGroup>> ranks;
    for (FindingGroup& group : groups_) {
        ranks[{group.first().waiver.has_value(), group.first().severity}].push_back(std::move(group));
    }
    groups_.clear();
    for (auto& [rank, groups] : ranks) {
        std::ranges::move(groups, std::back_inserter(groups_));
    }
    return std::move(groups_);
}

Findings flattened(const std::vector<FindingGroup>& groups) {
    Findings findings;
    for (const FindingGroup& group : groups) {
        for (const Finding* part : group.parts) {
            Finding single = *part;
            single.alike.clear();
            findings.push_back(single);
            for (const Subject& subject : part->alike) {
                findings.emplace_back(single).subject = subject;
            }
        }
    }
    return findings;
}

} // namespace rackwright
