#include "core/design/matrix/matrix.h"

#include "core/assess/costs/rentals.h"
#include "core/assess/workload_findings.h"
#include "core/base/format.h"
#include "core/design/matrix/matrix_costs.h"
#include "core/design/matrix/matrix_limits.h"
#include "core/design/matrix/matrix_pricing.h"
#include "core/design/matrix/matrix_ratings.h"
#include "core/facility/rules/service_rules.h"
#include "core/network/fabric.h"
#include "core/network/jobs.h"
#include "core/placement/capacity.h"
#include "core/plan/tenancy.h"
#include "core/workload/profiles.h"
#include "core/workload/workload_benchmarks.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>

namespace rackwright {
namespace {

Site siteWithout(Site site, WorkloadId workload) {
    const auto bought = [&](const Device& device) { return device.planned() && device.workload == workload; };
    std::erase_if(site.unracked, bought);
    for (Room& room : site.rooms) {
        for (Shared<Rack>& rack : room.racks) {
            if (std::ranges::any_of(rack->devices, bought)) {
                Rack emptied = *rack;
                std::erase_if(emptied.devices, bought);
                rack = Shared<Rack>(std::move(emptied));
            }
        }
    }
    return site;
}

bool statesPowerAndCooling(const Site& site) {
    const RoomLimits& room = site.rooms.front().limits;
    const std::vector<Shared<Rack>> racks = allRacks(site);
    const auto fed = [](const Shared<Rack>& rack) { return rack->ownLimits.feeds.has_value(); };
    return room.itPower && room.airCooling &&
           (site.standards.rack.feeds || (!racks.empty() && std::ranges::all_of(racks, fed)));
}

/// Everything that is the same for each candidate of one matrix.
struct RankingBasis {
    const Workload& workload;
    const Catalog& catalog;
    const CostBasis& costs;
    const Matrix& matrix;
    Site site;
    Result<Needs> needs;

    bool hasPowerShelves = false;
    RackAssessments racks;
    std::string tenant;
    Shared<Waivers> waivers{Waivers{}};
};

/// The servers, and then the switches of their fabric if they need one.
Result<std::vector<Purchase>> purchasesFor(const Shared<Equipment>& system, const Sizing& sizing,
                                           const Catalog& catalog) {
    const Purchase servers{system, sizing.servers, sizing.serversAtWork()};
    if (!sizing.spansServers) {
        return std::vector{servers};
    }
    const auto type = catalog.findEquipment(system->compute.fabricSwitch);
    const Result<FabricSize> fabric =
        type.and_then([&](const auto& found) { return sizeFabric(*system, sizing.servers, *found); });
    if (!fabric) {
        return fail(fabric.error().at("It needs " + formatCount(sizing.servers, "server") +
                                      ", and their fabric cannot be built"));
    }
    return std::vector{servers, {*type, fabric->switches(), fabric->switches()}};
}

/// The site with the switches' power and heat taken out of the room's budgets.
Site siteAfter(const Purchase& switches, Site site) {
    const Power draw = switches.type->draw.sustained.value_or(Power{}) * switches.count;
    RoomLimits& limits = site.rooms.front().limits;
    for (std::optional<Power>* limit : {&limits.itPower, &limits.airCooling}) {
        *limit = *limit ? std::optional(std::max(**limit - draw, Power{})) : std::nullopt;
    }
    return site;
}

Trial tryPurchases(const std::vector<Purchase>& purchases, const RankingBasis& basis, const Waivers& waivers) {
    const Purchase& servers = purchases.front();
    const Device sample{.type = servers.type, .tenant = basis.tenant};
    Trial trial = tryAdding(basis.site, basis.racks, sample, servers.count, true, waivers);
    if (!trial.shortfall && purchases.size() > 1 && purchases.back().count > 0) {
        trial = tryAdding(siteAfter(purchases.back(), basis.site), basis.racks, sample, servers.count, true, waivers);
        if (trial.shortfall) {
            trial.shortfall->reason +=
                ", after its fabric's " + formatCount(purchases.back().count, "switch", "switches");
        }
    }
    return trial;
}

void applySite(Candidate& candidate, const std::vector<Purchase>& purchases, const RankingBasis& basis) {
    const Shared<Equipment>& system = purchases.front().type;
    candidate.liquidInDoubt =
        system->cooling.method == CoolingMethod::Liquid &&
        std::ranges::none_of(basis.site.rooms, [](const Room& room) { return room.limits.liquidCooling.has_value(); });
    candidate.standing = Standing::Fits;
    candidate.verdict = basis.matrix.siteAssessed && !candidate.liquidInDoubt ? "Fits" : "Not assessed";
    Trial trial = tryPurchases(purchases, basis, {});
    if (trial.shortfall && !basis.waivers->empty()) {
        if (Trial accepted = tryPurchases(purchases, basis, *basis.waivers); !accepted.shortfall) {
            trial = std::move(accepted);
            candidate.verdict = "Waived";
        }
    }
    const bool racksTakeIt = trial.racks > 0;
    candidate.racks = racksTakeIt ? std::optional(trial.racks) : std::nullopt;
    if (system->supplies.dcBusbar && !basis.hasPowerShelves) {
        ruleOut(candidate, Standing::UnfitForSite, "Needs busbar",
                "It runs from a DC busbar, and this site has no power shelves");
    } else if (system->cooling.method == CoolingMethod::Liquid && hasNoLiquid(basis.site)) {
        ruleOut(candidate, Standing::UnfitForSite, "Needs liquid", "It needs liquid cooling, and this site has none");
    } else if (trial.shortfall) {
        const Capacity& shortfall = *trial.shortfall;
        const bool cooling = shortfall.limit == Resource::AirCooling || shortfall.limit == Resource::LiquidCooling;
        const std::string resource = cooling ? "cooling" : lowered(labelOf(shortfall.limit));
        ruleOut(candidate, racksTakeIt ? Standing::OverSiteBudget : Standing::UnfitForSite,
                shortfall.limit == Resource::Weight ? "Too heavy" : "Needs " + resource, shortfall.reason);
    }
}

Candidate assess(const Shared<Equipment>& system, const RankingBasis& basis) {
    Candidate candidate{
        .system = system->info.id, .accelerator = system->compute.accelerator, .name = system->info.name()};
    candidate.leadTimeWeeks = system->info.leadTimeWeeks;
    const auto chip = basis.catalog.findAccelerator(system->compute.accelerator);
    candidate.acceleratorName = chip ? (*chip)->info.model : candidate.accelerator;
    candidate.contents = fmt::format("{} × {}", system->accelerators(), candidate.acceleratorName);
    if (chip && (*chip)->info.status == Availability::Shipping && (*chip)->teraflops.bf16) {
        candidate.capability =
            inGibibytes((*chip)->usableMemory.value_or(Bytes{})) * *(*chip)->teraflops.bf16 * system->accelerators();
    }
    Result<Sizing> sizing = sizeForDesign(basis.workload, *system, basis.site.cluster->fabric, basis.catalog);
    if (!sizing || !chip || !basis.needs) {
        const Error& error = !sizing ? sizing.error() : (!chip ? chip.error() : basis.needs.error());
        ruleOut(candidate, Standing::CannotMeet, "Ruled out", error.message);
        return candidate;
    }
    const Result<std::vector<Purchase>> purchases = purchasesFor(system, *sizing, basis.catalog);
    if (!purchases) {
        ruleOut(candidate, Standing::CannotMeet, "Ruled out", purchases.error().message);
        return candidate;
    }
    candidate.switches = purchases->size() > 1 ? purchases->back().count : 0;
    candidate.servers = sizing->servers;
    candidate.gpus = sizing->gpus;
    candidate.sizing = std::move(*sizing);

    applySite(candidate, *purchases, basis);
    costCandidate(candidate, *purchases, **chip, basis.matrix, basis.costs, basis.site.standards.rack);
    return candidate;
}

/// On two threads, since a large training job takes a few milliseconds on each system.
std::vector<Candidate> assessEvery(const RankingBasis& basis) {
    std::vector<Shared<Equipment>> systems;
    for (const auto& [id, system] : basis.catalog.equipment) {
        if (system->accelerators() > 0) {
            systems.push_back(system);
        }
    }
    std::vector<Candidate> candidates(systems.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < systems.size(); index = next++) {
            candidates[index] = assess(systems[index], basis);
        }
    };
    std::future<void> other = std::async(std::launch::async, work);
    work();
    other.get();
    return candidates;
}

/// Rates a candidate that has been sized and priced, and holds it to the user's limits.
Candidate judged(Candidate candidate, const RankingBasis& basis) {
    if (candidate.sizing) {
        const Shared<Equipment> system = *basis.catalog.findEquipment(candidate.system);
        const Shared<Accelerator> chip = *basis.catalog.findAccelerator(candidate.accelerator);
        rateCandidate(candidate, *system, *chip, basis.matrix, *basis.needs);
        applyLimits(candidate, *system, *chip, basis.matrix);
        candidate.feasible = candidate.standing == Standing::Fits;
    }
    return candidate;
}

Candidate rentOnly(const Accelerator& chip, const RankingBasis& basis) {
    Candidate candidate{.system = chip.info.id,
                        .accelerator = chip.info.id,
                        .name = chip.info.name(),
                        .contents = chip.info.model,
                        .acceleratorName = chip.info.model};
    const Result<Sizing> sizing = sizeWorkload(basis.workload, hostFor(chip, basis.catalog), basis.catalog);
    std::string outlook =
        sizing ? "About " + formatCount(sizing->gpusAtWork(), "chip") + " would do" : sizing.error().message;
    if (sizing && chip.cloudPricePerHour) {
        const CostTerms& terms = basis.matrix.terms;
        const double anHour = inWholeUnits(*chip.cloudPricePerHour) * sizing->gpusAtWork() * terms.rate;
        outlook += ", at " + terms.currency.rate(anHour) + " an hour";
    }
    ruleOut(candidate, Standing::RentOnly, "Rented only", "It is only rented, and cannot be racked. " + outlook);
    return candidate;
}

std::vector<std::string> notesOn(const Workload& workload, const Catalog& catalog) {
    std::vector<std::string> notes;
    for (const OwnBenchmark& benchmark : benchmarksOf(workload)) {
        if (const auto system = catalog.findEquipment(benchmark.system);
            !system && !catalog.findAccelerator(benchmark.system)) {
            notes.push_back(fmt::format("Benchmark {} is not used: {}", benchmark.number, system.error().message));
        } else if (!benchmark.current) {
            notes.push_back(
                fmt::format("Your benchmark of {} is set aside, since the model or its settings have changed.",
                            system ? (*system)->info.name() : benchmark.system));
        }
    }
    notes.erase(std::unique(notes.begin(), notes.end()), notes.end());
    return notes;
}

/// The natural logarithm of how far one candidate's rating is ahead of another's.
double lead(const Candidate& ahead, const Candidate& behind, Criterion criterion) {
    return std::log(ahead.ratings[criterion] / behind.ratings[criterion]);
}

/// The share of one criterion at which two candidates tie, while the others keep their proportions.
std::optional<double> tyingShare(const Candidate& winner, const Candidate& rival, Criterion criterion,
                                 const PerCriterion& shares) {
    const double rest = 1 - shares[criterion];
    if (rest < 1e-9) {
        return std::nullopt;
    }
    const double risk = std::log(riskFactorOf(winner) / riskFactorOf(rival));
    double without = risk;
    for (const Named<Criterion>& other : namesOf<Criterion>) {
        without += other.value == criterion ? 0 : shares[other.value] / rest * lead(winner, rival, other.value);
    }
    const double alone = risk + lead(winner, rival, criterion);
    constexpr double noise = 1e-9;
    if ((without < -noise) == (alone < -noise)) {
        return std::nullopt;
    }
    return std::clamp(without / (without - alone), 0.0, 1.0);
}

} // namespace

Matrix rankSystems(const Plan& plan, const Workload& workload, const Catalog& catalog) {
    const CostBasis costs = costsFor(plan.costs, workload);
    Matrix matrix{.workload = workload,
                  .summary = summaryOf(workload, catalog),
                  .profile = std::string(profileOf(workload, catalog).key),
                  .terms = termsOf(costs),
                  .notes = notesOn(workload, catalog)};
    const Site site = siteOf(plan);
    std::map<std::string_view, int> inPlan;
    for (const Located& located : allDevices(site)) {
        inPlan[located.device->type->info.id] += located.device->workload == workload.id ? 1 : 0;
    }
    RankingBasis basis{workload, catalog, costs, matrix, siteWithout(site, workload.id), needsOf(workload, catalog)};
    matrix.siteAssessed = statesPowerAndCooling(basis.site);
    if (!matrix.siteAssessed) {
        matrix.notes.emplace_back("The site does not state its power, cooling and rack feeds in full, so what it "
                                  "leaves out is not assessed.");
    }
    if (costs.currency != plan.costs.currency) {
        matrix.notes.push_back("Your own prices are left out until the Costs page states what one US dollar is in " +
                               plan.costs.currency + ".");
    }
    if (const Workload* host = migHostOf(workload, plan, site, catalog)) {
        matrix.notes.push_back("It would also fit, with no server of its own, in MIG slices that " +
                               inQuotes(host->name) + " leaves free.");
    }
    basis.hasPowerShelves = std::ranges::any_of(allDevices(basis.site), [](const Located& located) {
        return located.device->type->info.kind == ItemKind::PowerShelf;
    });
    basis.racks = assessRacks(basis.site);
    basis.tenant = tenantOf(plan.project, site);
    basis.waivers = plan.waivers;
    std::vector<Candidate> candidates = assessEvery(basis);
    for (Candidate& candidate : candidates) {
        candidate.serversInPlan = inPlan[catalog.equipment.find(candidate.system)->first];
    }
    for (const auto& [id, chip] : catalog.accelerators) {
        if (chip->info.status == Availability::CloudOnly) {
            candidates.push_back(rentOnly(*chip, basis));
        }
    }
    matrix.weights = weightsOf(workload, catalog);
    return priceAndRank(matrix, std::move(candidates), plan, catalog,
                        [&](Candidate candidate) { return judged(std::move(candidate), basis); });
}

Matrix reweighted(Matrix matrix, const PerCriterion& weights) {
    matrix.weights = weights;
    for (Candidate& candidate : matrix.candidates) {
        candidate.score = candidate.sizing ? scoreOf(candidate, weights) : 0;
    }
    std::ranges::sort(matrix.candidates, {}, [](const Candidate& candidate) {
        return std::tuple(candidate.standing, -candidate.score, !candidate.hardwareCost, candidate.hardwareCost,
                          -candidate.capability, std::string_view(candidate.system));
    });
    return matrix;
}

const Candidate* bestAvailable(const Matrix& matrix) {
    const bool found = !matrix.candidates.empty() && suitsWorkload(matrix.candidates.front().standing);
    return found ? &matrix.candidates.front() : nullptr;
}

const Candidate* nearestToBudget(const Matrix& matrix) {
    const auto nearest = std::ranges::min_element(matrix.candidates, {}, [](const Candidate& candidate) {
        return std::tuple(!candidate.butForBudget, candidate.butForBudget, candidate.price);
    });
    return nearest != matrix.candidates.end() && nearest->butForBudget ? &*nearest : nullptr;
}

const Candidate* findCandidate(const Matrix& matrix, std::string_view system) {
    const auto found = std::ranges::find(matrix.candidates, system, &Candidate::system);
    return found == matrix.candidates.end() ? nullptr : &*found;
}

std::map<std::string, int> placesMoved(const Matrix& before, const Matrix& after) {
    std::map<std::string, int> moves;
    for (const Candidate& candidate : after.candidates) {
        const Candidate* earlier = findCandidate(before, candidate.system);
        if (candidate.feasible && earlier != nullptr) {
            if (const auto places = (earlier - before.candidates.data()) - (&candidate - after.candidates.data());
                places != 0) {
                moves[candidate.system] = static_cast<int>(places);
            }
        }
    }
    return moves;
}

std::optional<Flip> nearestFlip(const Matrix& matrix) {
    const PerCriterion shares = matrix.weights.shares();
    const auto distance = [&](const Flip& flip) { return std::abs(flip.share - shares[flip.criterion]); };
    std::optional<Flip> nearest;
    for (const Candidate& rival : matrix.candidates) {
        if (!rival.feasible) {
            break;
        }
        for (const Named<Criterion>& criterion : namesOf<Criterion>) {
            const Candidate& winner = matrix.candidates.front();
            if (const std::optional<double> share = tyingShare(winner, rival, criterion.value, shares)) {
                const bool raised =
                    lead(winner, rival, criterion.value) + std::log(riskFactorOf(winner) / riskFactorOf(rival)) < 0;
                const Flip flip{criterion.value, *share, raised, &rival};
                nearest = !nearest || distance(flip) < distance(*nearest) ? flip : nearest;
            }
        }
    }
    return nearest;
}

} // namespace rackwright
