#include "core/facility/power/cording.h"

#include "core/facility/power/circuit.h"

#include <algorithm>

namespace rackwright {
namespace {

bool isShelf(const Device& device) {
    return device.type->info.kind == ItemKind::PowerShelf && device.type->rating.capacity > Power{};
}

std::optional<Busbar> busbarOf(const std::vector<Device>& devices) {
    Busbar busbar;
    for (const Device& device : devices) {
        if (isShelf(device)) {
            const Power capacity = *device.type->rating.capacity;
            busbar.each = ++busbar.shelves == 1 ? capacity : std::min(busbar.each, capacity);
        } else if (device.type->supplies.dcBusbar) {
            busbar.load += device.draw().value_or(Power{});
        }
    }
    return busbar.shelves > 0 && busbar.load > Power{} ? std::optional(busbar) : std::nullopt;
}

std::vector<Consumer> consumersOf(const std::vector<Device>& devices, const std::optional<Busbar>& busbar) {
    std::vector<Consumer> consumers;
    consumers.reserve(devices.size());
    Consumer shared{.device = static_cast<std::size_t>(std::ranges::find_if(devices, isShelf) - devices.begin()),
                    .busbar = true,
                    .devices = 0};
    for (std::size_t index = 0; index < devices.size(); ++index) {
        const Device& device = devices[index];
        const Supplies& supplies = device.type->supplies;
        const std::optional<Power> draw = device.draw();
        const double sustained = inWatts(draw.value_or(Power{}));
        const double peak = std::max(sustained, inWatts(device.type->draw.peak.value_or(Power{})));
        if (busbar && (supplies.dcBusbar || isShelf(device))) {
            shared.watts += sustained;
            shared.peakWatts += peak;
            ++shared.devices;
        } else if (draw != Power{}) {
            const int count = supplies.dcBusbar ? 0 : supplies.count.value_or(0);
            consumers.push_back({.device = index,
                                 .watts = sustained,
                                 .peakWatts = peak,
                                 .supplies = count,
                                 .neededForFullSpeed = supplies.neededForFullSpeed.value_or((count + 1) / 2),
                                 .neededToRun = supplies.neededToRun});
        }
    }
    if (busbar) {
        shared.supplies = busbar->shelves;
        shared.neededForFullSpeed = static_cast<int>(std::ceil(std::min(busbar->load / busbar->each, 1e6) - 1e-9));
        consumers.push_back(shared);
    }
    return consumers;
}

/// Tracks the watts on every branch, with nothing lost and with each source lost, while cords are plugged in.
class Plugger {
public:
    explicit Plugger(Cording& cording)
        : cording_(cording), sources_(cording.feeds.sources), circuits_(cording.feeds.circuitsPerSource),
          branches_(cording.limits.branches), phases_(cording.feeds.circuit.phases),
          watts_(static_cast<std::size_t>(sources_ * circuits_ * branches_ * cases())),
          used_(cording.limits.outlets ? static_cast<std::size_t>(sources_ * circuits_ * branches_) : 0) {}

    void plugIn(Consumer& consumer, const Device& device) {
        const std::vector<CordChoice> choices = choicesFor(consumer, device);
        std::array<int, mostSources> perSource{};
        for (const CordChoice& choice : choices) {
            ++at(perSource, choice.feed);
        }
        const int total = static_cast<int>(choices.size());
        for (int lost = 0; lost < cases(); ++lost) {
            const int live = total - (lost < sources_ ? at(perSource, lost) : 0);
            at(perCord_, lost) = live > 0 ? consumer.watts / live : 0;
        }
        const Supplies& supplies = device.type->supplies;
        const Outlet outlet = outletFor(supplies).value_or(likelyOutlet());
        consumer.firstCord = cording_.cords.size();
        consumer.cordCount = choices.size();
        for (const CordChoice& choice : choices) {
            Cord cord{choice.feed};
            if (consumer.supplies > 0) {
                cord = supplies.phases == 3 || consumer.busbar ? bestCircuit(choice) : bestBranch(choice, outlet);
            }
            load(cord);
            cording_.cords.push_back(cord);
        }
    }

private:
    template <class List>
    static auto at(List& list, int index) -> decltype(list[0]) {
        return list[static_cast<std::size_t>(index)];
    }

    /// Each source lost, and then none.
    int cases() const { return sources_ + 1; }
    int indexOf(int source, int circuit, int branch) const {
        return (source * circuits_ + circuit) * branches_ + branch;
    }

    Outlet likelyOutlet() const {
        const double worst = *std::max_element(perCord_.begin(), perCord_.begin() + cases());
        return amperes(worst / cording_.wattsPerAmpere()) > cording_.limits.ratingOf(Outlet::C13) ? Outlet::C19
                                                                                                  : Outlet::C13;
    }

    /// The user's choices, and then for each cord the source with fewest of them that carries least.
    std::vector<CordChoice> choicesFor(const Consumer& consumer, const Device& device) const {
        const auto cords = static_cast<std::size_t>(consumer.supplies > 0 ? consumer.supplies : sources_);
        std::vector<CordChoice> choices;
        choices.reserve(cords);
        std::array<std::pair<int, double>, mostSources> taken{};
        for (int source = 0; source < sources_; ++source) {
            at(taken, source).second = at(normal_, source);
        }
        for (const CordChoice& choice : device.cords) {
            if (consumer.supplies > 0 && choices.size() < cords && exists(choice, cording_.feeds)) {
                ++at(taken, choices.emplace_back(choice).feed).first;
            }
        }
        while (choices.size() < cords) {
            auto* const least = std::min_element(taken.begin(), taken.begin() + sources_);
            ++least->first;
            choices.push_back({static_cast<int>(least - taken.begin())});
        }
        return choices;
    }

    /// The most that every `step`th branch of a circuit, from `first`, would carry together with one more cord.
    double worstWith(int source, int circuit, int first, int step) const {
        double worst = 0;
        for (int lost = 0; lost < cases(); ++lost) {
            double sum = at(perCord_, lost);
            for (int branch = first; branch < branches_; branch += step) {
                sum += at(watts_, indexOf(source, circuit, branch) * cases() + lost);
            }
            worst = lost == source ? worst : std::max(worst, sum);
        }
        // Rounded, so that the noise of binary sums never decides.
        return std::round(worst * 1000);
    }

    Cord bestCircuit(const CordChoice& choice) const {
        int best = choice.circuit.value_or(0);
        for (int circuit = 1; circuit < circuits_ && !choice.circuit; ++circuit) {
            best = worstWith(choice.feed, circuit, 0, 1) < worstWith(choice.feed, best, 0, 1) ? circuit : best;
        }
        return {choice.feed, best};
    }

    /// A small plug takes a large outlet when it must, through an adapter cord.
    std::optional<Outlet> freeOutlet(int index, int branch, Outlet wanted) const {
        for (int kind = static_cast<int>(wanted); kind < 2; ++kind) {
            const auto outlet = static_cast<Outlet>(kind);
            if (used_.empty() || at(at(used_, index), kind) < cording_.limits.outletsOn(branch, outlet)) {
                return outlet;
            }
        }
        return std::nullopt;
    }

    Cord bestBranch(const CordChoice& choice, Outlet wanted) {
        std::optional<std::tuple<bool, double, double, double>> least;
        Cord best;
        for (int index = 0; index < circuits_ * branches_; ++index) {
            const int circuit = index / branches_;
            const int branch = index % branches_;
            if (choice.circuit.value_or(circuit) != circuit ||
                choice.line.value_or(branch % phases_) != branch % phases_) {
                continue;
            }
            const std::optional<Outlet> outlet = freeOutlet(indexOf(choice.feed, circuit, branch), branch, wanted);
            const std::tuple cost(outlet != wanted, worstWith(choice.feed, circuit, branch % phases_, phases_),
                                  circuits_ > 1 ? worstWith(choice.feed, circuit, 0, 1) : 0,
                                  branches_ > phases_ ? worstWith(choice.feed, circuit, branch, branches_) : 0);
            if (!least || std::pair(!outlet, cost) < std::pair(!best.outlet, *least)) {
                least = cost;
                best = {choice.feed, circuit, branch, outlet};
            }
        }
        if (!best.outlet) {
            ++at(cording_.outletsShort, static_cast<int>(wanted));
            best.outlet = wanted;
        } else if (!used_.empty()) {
            ++at(at(used_, indexOf(best.source, best.circuit, best.branch)), static_cast<int>(*best.outlet));
        }
        return best;
    }

    void load(const Cord& cord) {
        const int first = indexOf(cord.source, std::max(cord.circuit, 0), std::max(cord.branch, 0));
        const int width = cord.branch != Cord::all ? 1 : branches_ * (cord.circuit != Cord::all ? 1 : circuits_);
        for (int index = first; index < first + width; ++index) {
            for (int lost = 0; lost < cases(); ++lost) {
                at(watts_, index * cases() + lost) += at(perCord_, lost) / width;
            }
        }
        at(normal_, cord.source) += at(perCord_, sources_);
    }

    Cording& cording_;
    int sources_;
    int circuits_;
    int branches_;
    int phases_;
    std::vector<double> watts_;
    std::vector<std::array<int, 2>> used_;
    std::array<double, mostSources> normal_{};
    /// What each cord of the consumer in hand carries, in each case.
    std::array<double, mostSources + 1> perCord_{};
};

} // namespace

double Cording::wattsPerAmpere() const {
    return inVolts(supplyVoltage(feeds.circuit)) * powerFactor;
}

Cording cordUp(const std::vector<Device>& devices, const Feeds& feeds, const OptionalType& pdu,
               const Standards& standards) {
    Cording cording{feeds, circuitLimitsOf(feeds.circuit, pdu, standards.code), standards.powerFactor};
    cording.busbar = busbarOf(devices);
    cording.consumers = consumersOf(devices, cording.busbar);
    // The heaviest cords go first, so that the light ones can even out what is left.
    std::ranges::sort(cording.consumers, {}, [&](const Consumer& consumer) {
        return std::tuple(devices[consumer.device].cords.empty(), -consumer.watts / std::max(1, consumer.supplies),
                          consumer.device);
    });
    Plugger plugger(cording);
    for (Consumer& consumer : cording.consumers) {
        plugger.plugIn(consumer, devices[consumer.device]);
    }
    return cording;
}

bool exists(const CordChoice& choice, const Feeds& feeds) {
    return choice.feed < feeds.sources && choice.circuit.value_or(0) < feeds.circuitsPerSource &&
           choice.line.value_or(0) < feeds.circuit.phases;
}

std::string circuitName(int source, int circuit, const Feeds& feeds) {
    return sourceName(source) +
           (feeds.circuitsPerSource > 1 && circuit != Cord::all ? std::to_string(circuit + 1) : "");
}

std::string cordName(const Cord& cord, const Cording& cording) {
    std::string name = circuitName(cord.source, cord.circuit, cording.feeds);
    if (cord.branch != Cord::all) {
        name += cording.feeds.circuit.phases == 3 ? "/L" + std::to_string(cord.branch % 3 + 1) : "";
        name += cording.limits.branch ? "/B" + std::to_string(cord.branch + 1) : "";
    }
    return name;
}

} // namespace rackwright
