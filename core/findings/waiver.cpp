#include "core/findings/waiver.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rackwright {
namespace {

std::optional<double> shortfallOf(const Finding& finding) {
    return finding.required ? std::optional(*finding.required - finding.available.value_or(0)) : finding.extent;
}

Waivers::key_type keyFor(const Finding& finding, const Subject& subject) {
    return {std::string(finding.rule->id), subject.key()};
}

Waivers::const_iterator waiverFor(const Finding& finding, const Subject& subject, const Waivers& waivers) {
    const auto [first, last] = waivers.equal_range(keyFor(finding, subject));
    const auto found = std::find_if(first, last, [&](const auto& entry) {
        return entry.second.instance.value_or(finding.instance) == finding.instance &&
               (!entry.second.shortfall || shortfallOf(finding));
    });
    return found == last ? waivers.end() : found;
}

/// Adds `subject` to whichever of `parts` fares as it does.
void sortInto(Findings& parts, const Finding& plain, const Subject& subject, const Waivers& waivers) {
    std::optional<Acceptance> acceptance;
    bool reopened = false;
    if (const auto entry = waiverFor(plain, subject, waivers); entry != waivers.end()) {
        const std::optional<double> accepted = entry->second.shortfall;
        reopened = accepted && *shortfallOf(plain) > *accepted + 1e-9 * (1 + std::abs(*accepted));
        acceptance = reopened ? std::nullopt : std::optional(entry->second.acceptance);
    }
    const auto same = std::ranges::find_if(
        parts, [&](const Finding& part) { return part.waiver == acceptance && part.reopened == reopened; });
    if (same != parts.end()) {
        same->alike.push_back(subject);
        return;
    }
    Finding& part = parts.emplace_back(plain);
    part.subject = subject;
    part.waiver = acceptance;
    part.reopened = reopened;
}

} // namespace

Findings withWaivers(Findings findings, const Waivers& waivers) {
    if (waivers.empty()) {
        return findings;
    }
    Findings marked;
    for (Finding& finding : findings) {
        const std::vector<Subject> others = std::exchange(finding.alike, {});
        Findings parts;
        sortInto(parts, finding, finding.subject, waivers);
        for (const Subject& subject : others) {
            sortInto(parts, finding, subject, waivers);
        }
        std::ranges::move(parts, std::back_inserter(marked));
    }
    return marked;
}

Waivers waived(Waivers waivers, const FindingGroup& group, const std::optional<Acceptance>& acceptance) {
    for (const Finding& finding : flattened({group})) {
        for (Waivers::const_iterator earlier;
             (earlier = waiverFor(finding, finding.subject, waivers)) != waivers.end();) {
            waivers.erase(earlier);
        }
        if (acceptance) {
            waivers.insert({keyFor(finding, finding.subject), {*acceptance, shortfallOf(finding), finding.instance}});
        }
    }
    return waivers;
}

} // namespace rackwright
