#include "core/cost/recommendation.h"

#include "core/base/format.h"

#include <fmt/format.h>

#include <cmath>

namespace rackwright::cost {
namespace {

bool owns(const Way& way) {
    return way.kind == WayKind::Own || way.kind == WayKind::Colocate || way.kind == WayKind::Mix;
}

std::string obstacleTo(const Way& way, const Terms& terms) {
    if (way.kind != WayKind::Own && terms.choice<Residency>(Term::Residency) == Residency::OwnSite) {
        return "Data must stay on site";
    }
    if (owns(way) && !terms.flag(Term::Team)) {
        return "No team to run it";
    }
    if (way.weeksToLive > terms[Term::NeededInWeeks]) {
        return "Too late";
    }
    if (way.kind == WayKind::Spot && !terms.flag(Term::Interruptible)) {
        return "Can be interrupted";
    }
    // A mix always gains on paper when the shape of the demand is only assumed.
    return way.kind == WayKind::Mix && !terms.stated(Term::BaseLoad) ? "Base load not stated" : way.obstacle;
}

std::string weeksText(const Way& way) {
    return formatCount(std::ceil(way.weeksToLive), "week");
}

/// The cheapest priced way that `chosen` accepts, or null.
template <class Chosen>
const Way* cheapest(const Sourcing& sourcing, const Chosen& chosen) {
    const Way* best = nullptr;
    for (const Way& way : sourcing.ways) {
        best = way.total && chosen(way) && (best == nullptr || way.total < best->total) ? &way : best;
    }
    return best;
}

std::string breakEvenText(const Sourcing& sourcing, const Terms& terms) {
    if (!sourcing.saving) {
        return "No rental rate is known, so renting is not compared.";
    }
    if (!sourcing.breakEvenUtilisation) {
        return "Over this period, owning costs more than renting on demand even at full use.";
    }
    std::string month;
    if (sourcing.breakEvenMonth) {
        month = fmt::format("; it breaks even in month {}{}", *sourcing.breakEvenMonth,
                            *sourcing.breakEvenMonth > terms[Term::Years] * 12 ? ", after the period" : "");
    }
    return fmt::format("Owning beats renting on demand above {} use, and {} is expected{}.",
                       formatPercent(*sourcing.breakEvenUtilisation), formatPercent(terms[Term::Utilisation]), month);
}

std::string reasonsFor(const Way& best, const Sourcing& sourcing, const Terms& terms) {
    std::string text = breakEvenText(sourcing, terms);
    const Way& rented = *sourcing.find(WayKind::OnDemand);
    text += owns(best)
                ? fmt::format(" It goes live in {}, against {} for renting{}.", weeksText(best), weeksText(rented),
                              terms.stated(Term::Team) ? "" : ", and assumes a team to run it")
                : fmt::format(" It goes live in {}, against {} for owning.", weeksText(best),
                              weeksText(*sourcing.find(WayKind::Own)));
    if (const Way* barred = cheapest(sourcing, [](const Way&) { return true; }); barred->total < best.total) {
        text += fmt::format(" It would cost {1} to {0}, but that is set aside ({2}).", loweredFirst(barred->name),
                            terms.currency().scaled(barred->total), loweredFirst(barred->obstacle));
    }
    if (best.kind != WayKind::Own && terms.choice<Residency>(Term::Residency) == Residency::Region) {
        text += " Confirm that the provider has this capacity in the region.";
    }
    if (best.kind == WayKind::OtherChips) {
        text += " The number of chips is an estimate: benchmark them first.";
    }
    return text;
}

} // namespace

void recommend(Sourcing& sourcing, const Terms& terms) {
    for (Way& way : sourcing.ways) {
        way.obstacle = obstacleTo(way, terms);
    }
    const auto open = [](const Way& way) { return way.obstacle.empty(); };
    const Way* best = cheapest(sourcing, open);
    if (best == nullptr) {
        sourcing.recommendation = "No way that has a price meets every need";
        sourcing.reasons = "Relax the deadline, or buy a managed service on site. " + breakEvenText(sourcing, terms);
        return;
    }
    // A total that is too low must not win.
    if (best->incomplete) {
        sourcing.recommendation = "Too much is unknown to recommend a way";
        sourcing.reasons = "The cost of owning lacks a price, a draw or a rate, so it only looks the lowest.";
        return;
    }
    sourcing.best = static_cast<std::size_t>(best - sourcing.ways.data());
    const Currency& currency = terms.currency();
    sourcing.recommendation =
        fmt::format("{}: {} over {}", best->name, currency.scaled(best->total), terms.shown(*specOf(Term::Years)));
    if (const Way* rival = cheapest(sourcing, [&](const Way& way) { return open(way) && owns(way) != owns(*best); })) {
        sourcing.recommendation += fmt::format(", {} less than to {}", currency.scaled(*rival->total - *best->total),
                                               loweredFirst(rival->name));
    }
    sourcing.reasons = reasonsFor(*best, sourcing, terms);
}

} // namespace rackwright::cost
