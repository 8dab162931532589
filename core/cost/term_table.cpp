#include "core/cost/terms.h"
#include "core/facility/cooling/energy.h"
#include "core/plan/bounds.h"

#include <algorithm>

namespace rackwright::cost {
namespace {

constexpr NumberRule share{.most = 1, .unit = "fraction"};
/// A share that is as likely to be 1% as to be the whole.
constexpr NumberRule smallShare{.most = 1, .unit = "fraction", .doubt = Doubt::PerCent};
constexpr NumberRule partShare{.most = 0.99, .unit = "fraction"};
constexpr NumberRule someShare{.least = 0.01, .most = 1, .unit = "fraction"};
constexpr NumberRule weeks{.most = 520, .unit = "weeks"};
constexpr NumberRule howMany{.most = 100'000, .whole = true};
constexpr NumberRule terabytes{.most = 1e7, .unit = "TB"};
constexpr NumberRule hours{.most = 730, .unit = "h"};

using Choices = decltype(TermSpec::choices);

class TermTable {
public:
    void open(TermGroup group, std::string prefix = {}, int scope = 0) {
        group_ = group;
        prefix_ = std::move(prefix);
        scope_ = scope;
    }

    TermSpec& number(Term term, std::string_view key, std::string_view label, const NumberRule& rule,
                     std::optional<double> assumed, std::string_view otherwise = {}) {
        return specs_.emplace_back(TermSpec{term, group_, scope_, prefix_ + std::string(key), label, TermForm::Number,
                                            rule, assumed, otherwise});
    }

    void amount(Term term, std::string_view key, std::string_view label, std::optional<double> dollars,
                std::string_view otherwise = {}, Doubt doubt = Doubt::Thousands) {
        number(term, key, label, {.most = 1e9, .doubt = doubt}, dollars, otherwise).form = TermForm::Amount;
    }

    /// An amount so small that three decimals are no surprise.
    void rate(Term term, std::string_view key, std::string_view label, std::optional<double> dollars,
              std::string_view otherwise = {}) {
        amount(term, key, label, dollars, otherwise, Doubt::None);
    }

    void choice(Term term, std::string_view key, std::string_view label, Choices choices, double assumed) {
        TermSpec& spec = number(term, key, label, {}, assumed);
        spec.form = TermForm::Choice;
        spec.choices = std::move(choices);
    }

    void flag(Term term, std::string_view key, std::string_view label, bool assumed) {
        choice(term, key, label, {{"no", "No"}, {"yes", "Yes"}}, assumed ? 1 : 0);
    }

    std::vector<TermSpec> finish() && { return std::move(specs_); }

private:
    std::vector<TermSpec> specs_;
    TermGroup group_ = TermGroup::Prices;
    std::string prefix_;
    int scope_ = 0;
};

void addPrices(TermTable& table) {
    table.open(TermGroup::Prices);
    table.number(Term::ExchangeRate, "exchange_rate", "One US dollar is", {.least = 1e-4, .most = 1e6}, {},
                 "Not stated");
    table.number(Term::Discount, "discount", "Discount on equipment", smallShare, 0);
    table.number(Term::Tax, "tax", "Tax on purchases", smallShare, 0);
    table.number(Term::SupportYears, "support_years", "Support bought", {.most = 10, .whole = true, .unit = "years"},
                 1);
    table.choice(Term::Works, "works", "Works priced",
                 {{"all", "All"}, {"errors", "Only for errors"}, {"none", "Only planned"}}, 0);
    table.number(Term::Margin, "margin", "Usual margin (internal)", partShare, {}, "Not stated");
}

void addOwnership(TermTable& table) {
    table.open(TermGroup::Use);
    table.number(Term::Years, "years", "Period", bounds::years, 3);
    table.number(Term::Utilisation, "utilisation", "Utilisation", bounds::utilisation, usualUtilisation);
    table.rate(Term::EnergyPrice, "energy_per_kwh", "Energy, a kWh", 0.10);
    table.number(Term::Pue, "pue", "PUE", bounds::pue, 1.4);
    table.number(Term::Carbon, "carbon_kg_per_kwh", "Grid carbon", {.most = 5, .unit = "kg/kWh"}, 0.4);
    table.flag(Term::Existing, "count_existing", "Run existing equipment", false);

    table.open(TermGroup::Facility);
    table.choice(Term::Venue, "venue", "Housed in", {{"own-site", "Own site"}, {"colocation", "Colocation"}}, 0);
    table.rate(Term::FacilityPerWatt, "facility.per_watt", "Own site, a watt built", 12);
    table.number(Term::FacilityYears, "facility.years", "Written off over", bounds::years, 12);
    table.number(Term::FacilityOccupancy, "facility.occupancy", "Share of it in use", someShare, 1);
    table.amount(Term::ColocationPerKilowatt, "colocation.per_kw_month", "Colocation, a kW-month", 225);
    table.amount(Term::ColocationPerRack, "colocation.per_rack_month", "Space, a rack-month", 300);
    table.number(Term::CrossConnects, "colocation.cross_connects", "Cross-connects", howMany, 2);
    table.amount(Term::CrossConnectPrice, "colocation.per_cross_connect_month", "Each, a month", 300);

    table.open(TermGroup::People);
    table.number(Term::Staff, "staff.count", "Engineers", {.most = 100'000}, {}, "1 for 500 kW");
    table.amount(Term::Salary, "staff.per_year", "Each, a year", 180'000);
    table.number(Term::IntegrationDays, "staff.integration_days", "Integration", {.most = 1e6, .unit = "days"}, {},
                 "1 day for 5 kW");
    table.number(Term::Maintenance, "maintenance", "Maintenance, a year", smallShare, 0.05);
    table.amount(Term::Licence, "licence_per_gpu_year", "Licences, a GPU-year", 0);

    table.open(TermGroup::Finance, "finance.");
    table.number(Term::Financed, "borrowed", "Share borrowed", share, 0);
    table.number(Term::Interest, "interest", "Interest, a year", smallShare, 0.08);
    table.number(Term::Residual, "residual", "Residual value", smallShare, 0);
    table.number(Term::CostOfCapital, "cost_of_capital", "Cost of capital", smallShare, 0.08);
}

void addRenting(TermTable& table) {
    table.open(TermGroup::Renting, "rent.");
    table.rate(Term::RentPrice, "per_gpu_hour", "On demand, a GPU-hour", {}, "The catalog's");
    table.number(Term::ReservedDiscount, "reserved_discount", "Reserved discount", partShare, 0.45);
    table.number(Term::SpotDiscount, "spot_discount", "Spot discount", partShare, 0.6);
    table.number(Term::SpotLoss, "spot_lost_work", "Work lost on spot", {.most = 0.9, .unit = "fraction"}, 0.15);
    table.number(Term::RentExtras, "storage_and_egress", "Storage and egress add", smallShare, 0.1);
    table.number(Term::RentStaff, "staff_share", "Staff still needed", share, 0.5);
    table.number(Term::BaseLoad, "base_load", "Base load, of the peak", share, {}, "Half the mean");

    table.open(TermGroup::Needs, "needs.");
    table.number(Term::NeededInWeeks, "within_weeks", "Needed within", weeks, {}, "No deadline");
    table.flag(Term::Team, "operations_team", "Has an operations team", true);
    table.choice(Term::Residency, "data_residency", "Data must stay",
                 {{"anywhere", "Anywhere"}, {"region", "In the region"}, {"own-site", "On own site"}}, 0);
    table.flag(Term::Interruptible, "interruptible", "Work can be interrupted", false);
}

void addSchedule(TermTable& table) {
    table.open(TermGroup::Schedule, "schedule.");
    table.number(Term::Start, "start", "Start", {}, {}, "Today").form = TermForm::Day;
    table.number(Term::SurveyWeeks, "survey_weeks", "Site survey", weeks, 1);
    table.number(Term::PilotWeeks, "proof_of_concept_weeks", "Proof of concept", weeks, 2);
    table.number(Term::OrderWeeks, "order_weeks", "Approval and order", weeks, 1);
    table.number(Term::WorksWeeks, "works_weeks", "Fitting the works", weeks, 2);
    table.number(Term::InstallWeeks, "install_weeks", "Installation", weeks, {}, "40 devices a week");
    table.number(Term::BurnInWeeks, "burn_in_weeks", "Burn-in", weeks, 1);
    table.number(Term::AssessWeeks, "assessment_weeks", "Migration assessment", weeks, 2);
    table.number(Term::SeedWeeks, "seeding_weeks", "Seeding data", weeks, 1);
    table.number(Term::CutoverWeeks, "cutover_weeks", "Staged cutover", weeks, 1);
    table.number(Term::ValidateWeeks, "validation_weeks", "Validation", weeks, 1);
}

std::string_view priceLabelOf(OfferKind kind) {
    switch (kind) {
    case OfferKind::Colocation: return "Price, a kW-month";
    case OfferKind::Lease: return "Price, a system-month";
    case OfferKind::Tokens: return "Price, a million tokens";
    case OfferKind::Requests: return "Price, 1,000 requests";
    default: return "Price, a GPU-hour";
    }
}

void addOffer(TermTable& table, OfferKind kind) {
    const bool dedicated = kind == OfferKind::Colocation || kind == OfferKind::Lease;
    const bool committed = dedicated || kind == OfferKind::Reserved;
    const bool discounted = kind == OfferKind::Reserved || kind == OfferKind::Spot;
    Choices tiers;
    for (const Named<ServiceTier>& tier : namesOf<ServiceTier>) {
        tiers.emplace_back(tier.key, tier.label);
    }
    ServiceTier tier = kind == OfferKind::Lease ? ServiceTier::Premium : ServiceTier::Standard;
    tier = kind == OfferKind::Spot ? ServiceTier::Basic : tier;

    table.open(TermGroup::Offer, "offers." + std::string(keyOf(kind)) + ".", static_cast<int>(kind));
    table.flag(Term::Offered, "offered", "In the client's quote", false);
    table.amount(Term::OfferPrice, "price", priceLabelOf(kind), {}, discounted ? "By the discount" : "By the margin",
                 dedicated ? Doubt::Thousands : Doubt::None);
    if (discounted) {
        table.number(Term::OfferDiscount, "discount", "Off on demand", partShare, committed ? 0.4 : 0.5);
    }
    std::optional<double> occupancy = discounted ? std::optional(0.95) : std::nullopt;
    occupancy = dedicated ? 1 : occupancy;
    table.number(Term::Occupancy, "occupancy", "Share sold", someShare, occupancy, "The utilisation");
    table.choice(Term::Tier, "sla", "Service level", tiers, static_cast<int>(tier));
    if (committed) {
        table.number(Term::TermMonths, "term_months", "Term", {1, 600, true, "months"}, {}, "The period");
    }
    table.amount(Term::SetupFee, "setup_fee", "Set-up fee", 0);
    if (!dedicated) {
        table.number(Term::BurstCredit, "burst_credit", "Free burst credits", {.most = 0.5, .unit = "fraction"}, 0);
    }
    if (dedicated) {
        table.amount(Term::RackFee, "per_rack_month", "Space, a rack-month", kind == OfferKind::Lease ? 0 : 300);
        table.number(Term::OfferCrossConnects, "cross_connects", "Cross-connects", howMany, 2);
        table.amount(Term::CrossConnectFee, "per_cross_connect_month", "Each, a month", 300);
    }
    table.amount(Term::ManagedFee, "managed_per_month", "Managed service, a month", 0);
    table.number(Term::StorageTerabytes, "storage_tb", "Storage sold", terabytes, 0);
    table.amount(Term::StoragePrice, "per_tb_stored", "A TB-month", 50);
    table.number(Term::NetworkTerabytes, "network_tb", "Traffic, a month", terabytes, 0);
    table.amount(Term::NetworkPrice, "per_tb_sent", "A TB sent", 20);
}

void addHosting(TermTable& table) {
    table.open(TermGroup::Hosting, "offers.");
    table.number(Term::TargetMargin, "target_margin", "Target margin", partShare, 0.3);
    table.number(Term::MissedMonths, "missed_months", "Months missed a year", {.most = 12}, 1);
    for (const Named<OfferKind>& kind : namesOf<OfferKind>) {
        addOffer(table, kind.value);
    }
    for (const Named<ServiceTier>& tier : namesOf<ServiceTier>) {
        const auto pick = [&](const std::array<double, 3>& values) {
            return values.at(static_cast<std::size_t>(tier.value));
        };
        table.open(TermGroup::Tier, "sla." + std::string(tier.key) + ".", static_cast<int>(tier.value));
        table.number(Term::Uptime, "availability", "Availability", share, pick({0.99, 0.999, 0.9995}));
        table.number(Term::Latency, "latency_ms", "Network latency", {.most = 1e4, .unit = "ms"}, pick({20, 5, 2}));
        table.number(Term::SwapHours, "swap_hours", "Hardware swap", hours, pick({72, 24, 4}));
        table.number(Term::WindowHours, "maintenance_hours", "Maintenance, a month", hours, pick({8, 4, 2}));
        table.number(Term::Credit, "credit", "Credit if missed", {.most = 0.9, .unit = "fraction"},
                     pick({0, 0.1, 0.25}));
        table.number(Term::Spares, "spares", "Spares held", smallShare, pick({0, 0.02, 0.05}));
    }
}

} // namespace

const std::vector<TermSpec>& termSpecs() {
    static const std::vector<TermSpec> specs = [] {
        TermTable table;
        addPrices(table);
        addOwnership(table);
        addRenting(table);
        addSchedule(table);
        addHosting(table);
        return std::move(table).finish();
    }();
    return specs;
}

const TermSpec* specOf(Term term, int scope) {
    const auto found = std::ranges::find_if(
        termSpecs(), [&](const TermSpec& spec) { return spec.term == term && spec.scope == scope; });
    return found == termSpecs().end() ? nullptr : &*found;
}

} // namespace rackwright::cost
