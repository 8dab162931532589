#include "core/cluster/placing/fit_search.h"

#include "core/cluster/placing/placement.h"
#include "core/facility/rules/rack_rules.h"
#include "core/facility/rules/raising.h"

#include <algorithm>

namespace rackwright::fitting {
namespace {

/// The errors of a site or a rack before anything is added.
class Baseline {
public:
    explicit Baseline(const Findings& findings) {
        for (const Finding& finding : findings) {
            if (finding.severity == Severity::Error) {
                shortfalls_[{finding.rule, finding.subject.key()}] = finding.margin().value_or(0);
            }
        }
    }

    Findings worsenedIn(const Findings& findings) const {
        Findings worse;
        std::ranges::copy_if(findings, std::back_inserter(worse), [this](const Finding& finding) {
            if (finding.severity != Severity::Error) {
                return false;
            }
            const auto before = shortfalls_.find({finding.rule, finding.subject.key()});
            const auto isAdded = [](const Subject& subject) { return subject.key() < 0; };
            return before == shortfalls_.end() || exceeds(before->second, finding.margin().value_or(0)) ||
                   std::ranges::any_of(finding.alike, isAdded);
        });
        return worse;
    }

private:
    std::map<std::pair<std::string, std::int64_t>, double> shortfalls_;
};

class Search {
public:
    Search(const Site& site, const RackAssessments& racks, const Shared<Equipment>& type, const std::set<Limit>& lifted,
           const std::stop_token& stop)
        : site_(site), original_(racks), type_(type), lifted_(lifted), stop_(stop),
          before_(assessFacility(site, racks)), baseline_(before_.findings), slots_(racks.size()),
          counts_(racks.size()), racks_(racks), built_(racks.size()) {}

    Outcome run() && {
        for (std::size_t rack = 0; rack < original_.size() && !stop_.stop_requested(); ++rack) {
            fillAlone(rack);
        }
        std::optional<Finding> shared;
        for (std::vector<std::size_t> queue = inRounds(); !queue.empty() && !stop_.stop_requested();) {
            const auto [taken, blocker] = takeFrom(queue);
            queue.erase(queue.begin(), queue.begin() + static_cast<std::ptrdiff_t>(taken));
            if (blocker) {
                shared = shared.value_or(*blocker);
                std::erase_if(queue, [&, refused = queue.front()](std::size_t rack) {
                    return sharesFate(rack, refused, *blocker);
                });
            }
        }
        Outcome outcome{.tolerated = baseline_.worsenedIn(assessFacility(site_, racksWith(counts_)).findings)};
        for (std::size_t rack = 0; rack < racks_.size(); ++rack) {
            outcome.count += static_cast<int>(counts_[rack]);
            append(outcome.tolerated, Baseline(original_[rack]->findings).worsenedIn(racks_[rack]->findings));
        }
        outcome.blocker = shared ? *shared : blockerInRacks();
        outcome.racks = std::move(racks_);
        return outcome;
    }

private:
    /// Ids below zero cannot clash with the plan's.
    Device added(std::size_t number) const {
        return {.id = {-1 - static_cast<std::int64_t>(number)}, .name = type_->info.model, .type = type_, .phase = 1};
    }

    std::optional<Finding> firstBlocker(Findings worsened) const {
        const auto found =
            std::ranges::find_if(worsened, [this](const Finding& error) { return !lifted_.contains(limitOf(error)); });
        return found == worsened.end() ? std::nullopt : std::optional(std::move(*found));
    }

    /// As many as the rack's own limits allow.
    void fillAlone(std::size_t index) {
        // Side-channel devices take no units, so nothing else need ever stop them.
        constexpr std::size_t mostInOneRack = 200;
        const Baseline baseline(original_[index]->findings);
        Rack rack = *original_[index]->rack;
        while (!rack.locked && slots_[index].size() < mostInOneRack) {
            const tl::expected<Device, Finding> device = settled(added(slots_[index].size()), rack, site_.standards);
            std::optional<Finding> blocker = device ? std::nullopt : std::optional(device.error());
            if (device) {
                rack.devices.push_back(*device);
                blocker = firstBlocker(
                    baseline.worsenedIn(checkRack(rack, budgetsOf(rack, site_.standards), site_.standards)));
            }
            if (blocker) {
                // A rack that never had a gap says little about what to upgrade.
                auto& [racks, sample] = rackBlockers_[{device || !slots_[index].empty(), blocker->resource}];
                sample = racks++ == 0 ? *blocker : sample;
                return;
            }
            slots_[index].push_back(device->slot);
        }
    }

    /// One for each rack that can take it, round after round.
    std::vector<std::size_t> inRounds() const {
        std::vector<std::pair<std::size_t, std::size_t>> turns;
        for (std::size_t rack = 0; rack < slots_.size(); ++rack) {
            for (std::size_t round = 0; round < slots_[rack].size(); ++round) {
                turns.emplace_back(round, rack);
            }
        }
        std::ranges::sort(turns);
        std::vector<std::size_t> queue;
        std::ranges::transform(turns, std::back_inserter(queue), [](const auto& turn) { return turn.second; });
        return queue;
    }

    const RackAssessments& racksWith(const std::vector<std::size_t>& counts) {
        for (std::size_t index = 0; index < counts.size(); ++index) {
            if (std::exchange(built_[index], counts[index]) != counts[index]) {
                Rack rack = *original_[index]->rack;
                for (std::size_t number = 0; number < counts[index]; ++number) {
                    Device device = added(number);
                    device.slot = slots_[index][number];
                    // Last, where new ids will put them, since the order decides ties among cords.
                    rack.devices.push_back(std::move(device));
                }
                racks_[index] = assessRack(Shared(std::move(rack)), site_.standards);
            }
        }
        return racks_;
    }

    /// Takes the longest run from the front that the shared limits allow, and gives what stops the next.
    std::pair<std::size_t, std::optional<Finding>> takeFrom(const std::vector<std::size_t>& queue) {
        const auto countsWith = [&](std::size_t length) {
            std::vector<std::size_t> counts = counts_;
            std::for_each_n(queue.begin(), length, [&](std::size_t rack) { ++counts[rack]; });
            return counts;
        };
        std::size_t good = 0;
        std::size_t bad = queue.size() + 1;
        std::optional<Finding> blocker;
        // Where one refusal follows another, trying one first saves the whole search.
        for (std::size_t length = 1; bad - good > 1 && !stop_.stop_requested();
             length = blocker ? (good + bad) / 2 : queue.size()) {
            if (auto error =
                    firstBlocker(baseline_.worsenedIn(assessFacility(site_, racksWith(countsWith(length))).findings))) {
                blocker = std::move(error);
                bad = length;
            } else {
                good = length;
            }
        }
        counts_ = countsWith(good);
        return {good, blocker};
    }

    /// Whether what refused one rack its next device would refuse another too.
    bool sharesFate(std::size_t rack, std::size_t refused, const Finding& blocker) const {
        const PowerChain& chain = before_.chain;
        // Racks differ in how they load feeds and phases, and in what their doors take from the air.
        const bool particular = blocker.resource == Resource::Power
                                    ? limitOf(blocker).level == Limit::Level::Plant
                                    : original_[rack]->rack->ownLimits != original_[refused]->rack->ownLimits;
        constexpr std::size_t mostTriedSingly = 400;
        return particular && original_.size() <= mostTriedSingly
                   ? rack == refused
                   : chain.groupOfRack[rack] == chain.groupOfRack[refused];
    }

    /// What stops most racks, unless the site has no liquid for the type, which is the first thing to know.
    Finding blockerInRacks() const {
        const auto most = std::ranges::max_element(
            rackBlockers_, {}, [](const auto& entry) { return std::pair(entry.first.first, entry.second.first); });
        const Load load = loadOf(added(0));
        const bool dry =
            std::ranges::all_of(before_.rooms, [](const RoomBudgets& room) { return room.liquid.available == 0.0; }) &&
            std::ranges::count(site_.plant, PlantKind::Cdu, &Plant::kind) == 0;
        if (load.liquidCooled > 0 && dry && !lifted_.contains({Resource::LiquidCooling, Limit::Level::Room})) {
            return liquidMissing(subjectOf(site_.rooms.front()), load);
        }
        return most != rackBlockers_.end()
                   ? most->second.second
                   : Finding{.resource = Resource::Space, .message = "There is no rack with room for it"};
    }

    const Site& site_;
    const RackAssessments& original_;
    const Shared<Equipment>& type_;
    const std::set<Limit>& lifted_;
    const std::stop_token& stop_;
    Facility before_;
    Baseline baseline_;
    /// For each rack: where it could take them, and how many it does.
    std::vector<std::vector<std::optional<Slot>>> slots_;
    std::vector<std::size_t> counts_;
    RackAssessments racks_;
    std::vector<std::size_t> built_;
    std::map<std::pair<bool, Resource>, std::pair<int, Finding>> rackBlockers_;
};

} // namespace

Limit limitOf(const Finding& finding) {
    const Subject& subject = finding.subject;
    return {finding.resource,
            subject.rack ? Limit::Level::Rack : (subject.plant ? Limit::Level::Plant : Limit::Level::Room)};
}

Outcome search(const Site& site, const RackAssessments& racks, const Shared<Equipment>& type,
               const std::set<Limit>& lifted, const std::stop_token& stop) {
    return Search(site, racks, type, lifted, stop).run();
}

} // namespace rackwright::fitting
