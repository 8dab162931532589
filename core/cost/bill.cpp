#include "core/cost/bill.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace rackwright::cost {
namespace {

template <class Chosen>
Money sumOf(const std::vector<BillLine>& lines, const Chosen& chosen) {
    Money sum;
    for (const BillLine& line : lines) {
        sum += chosen(line) ? line.amount.value_or(Money{}) : Money{};
    }
    return sum;
}

/// `indicative` is the price, in the plan's currency, that holds where the book has none.
BillLine priced(const Need& need, Maybe indicative, const CostBasis& costs, const Terms& terms) {
    const auto found = costs.book.find(need.id);
    const BookEntry entry = found == costs.book.end() ? BookEntry{} : found->second;
    BillLine line{need, need.estimated ? PriceBasis::Estimate : PriceBasis::Catalog, moneyOf(indicative)};
    if (const auto above = entry.tiers.upper_bound(need.quantity); entry.price || above != entry.tiers.begin()) {
        line.listPrice = above == entry.tiers.begin() ? entry.price : std::prev(above)->second;
        line.basis = PriceBasis::Own;
    }
    line.need.leadWeeks = entry.leadWeeks ? entry.leadWeeks : need.leadWeeks;
    line.discount = entry.discount.value_or(
        isHardware(need.category) || need.category == Category::Software ? terms[Term::Discount] : 0);
    const Maybe net = amountOf(line.listPrice) * (1 - line.discount);
    if (moneyOf(net * need.quantity)) {
        line.unitPrice = money(*net);
        line.amount = *line.unitPrice * need.quantity;
    } else {
        line.basis = PriceBasis::Unknown;
    }
    return line;
}

BillLine priced(const Need& need, const CostBasis& costs, const Terms& terms) {
    return priced(need, amountOf(need.dollars) * terms.maybe(Term::ExchangeRate), costs, terms);
}

bool isBought(const Need& need, const Terms& terms) {
    if (need.category == Category::Works && terms.choice<Venue>(Term::Venue) == Venue::Colocation) {
        return false;
    }
    const auto scope = terms.choice<WorksScope>(Term::Works);
    return need.cause == Need::Cause::Planned || scope == WorksScope::All ||
           (scope == WorksScope::Errors && need.cause == Need::Cause::Error);
}

void addSupport(Bill& bill, const CostBasis& costs, const Terms& terms) {
    Need support = needOf(Allowance::Support, static_cast<int>(terms[Term::SupportYears]));
    support.note = formatShare(terms[Term::Maintenance]) + " of the hardware";
    support.estimated = !terms.stated(Term::Maintenance);
    if (support.quantity > 0 && bill.hardware() > Money{}) {
        BillLine line =
            priced(support, std::round(inWholeUnits(bill.hardware()) * terms[Term::Maintenance]), costs, terms);
        line.basis = line.basis == PriceBasis::Catalog ? PriceBasis::Derived : line.basis;
        bill.lines.push_back(std::move(line));
    }
}

void addTax(Bill& bill, const Terms& terms) {
    if (terms[Term::Tax] > 0) {
        const std::optional<Money> tax = moneyOf(inWholeUnits(bill.total()) * terms[Term::Tax]);
        const Need need{"tax", "Tax at " + formatShare(terms[Term::Tax]), Category::Tax, 1};
        bill.lines.push_back({need, tax ? PriceBasis::Derived : PriceBasis::Unknown, tax, 0, tax, tax});
    }
}

} // namespace

const BillLine* Bill::find(std::string_view id) const {
    const auto found = std::ranges::find_if(lines, [&](const BillLine& line) { return line.need.id == id; });
    return found == lines.end() ? nullptr : &*found;
}

Money Bill::total() const {
    return sumOf(lines, [](const BillLine&) { return true; });
}

Money Bill::totalOf(Category category) const {
    return sumOf(lines, [&](const BillLine& line) { return line.need.category == category; });
}

Money Bill::totalOf(PriceBasis basis) const {
    return sumOf(lines, [&](const BillLine& line) { return line.basis == basis; });
}

Money Bill::hardware() const {
    return sumOf(lines, [](const BillLine& line) { return isHardware(line.need.category); });
}

int Bill::unpriced() const {
    return static_cast<int>(std::ranges::count(lines, PriceBasis::Unknown, &BillLine::basis));
}

Bill billOf(const Needs& needs, const CostBasis& costs, const Terms& terms) {
    Bill bill{terms.currency()};
    for (const Need& need : needs) {
        if (isBought(need, terms)) {
            bill.lines.push_back(priced(need, costs, terms));
        }
    }
    addSupport(bill, costs, terms);
    for (const FreeLine& line : costs.lines) {
        bill.lines.push_back(priced({line.id, line.name, Category::Other, line.quantity}, costs, terms));
    }
    addTax(bill, terms);
    // By the indicative price, so that a line keeps its place while the user prices it.
    std::ranges::stable_sort(bill.lines, {}, [](const BillLine& line) {
        const Need& need = line.need;
        return std::tuple(need.category, -inWholeUnits(need.dollars.value_or(Money{})) * need.quantity);
    });
    return bill;
}

Bill worksBillOf(const Needs& needs, const CostBasis& costs, const Terms& terms) {
    Bill bill{terms.currency()};
    for (const Need& need : needs) {
        if (need.category == Category::Works) {
            bill.lines.push_back(priced(need, costs, terms));
        }
    }
    return bill;
}

std::optional<double> Margins::share() const {
    return revenue > Money{} ? std::optional((revenue - cost) / revenue) : std::nullopt;
}

Margins marginsOf(const Bill& bill, const CostBasis& costs, const Terms& terms) {
    Margins margins;
    for (const BillLine& line : bill.lines) {
        const auto entry = costs.book.find(line.need.id);
        const std::optional<Money> each = entry != costs.book.end() && entry->second.cost
                                              ? entry->second.cost
                                              : moneyOf(amountOf(line.listPrice) * (1 - terms.maybe(Term::Margin)));
        const bool sold = line.need.category != Category::Tax;
        const std::optional<Money> cost = sold ? moneyOf(amountOf(each) * line.need.quantity) : std::nullopt;
        margins.costs.push_back(cost);
        if (cost && line.amount) {
            margins.revenue += *line.amount;
            margins.cost += *cost;
        } else if (sold) {
            ++margins.unknown;
        }
    }
    return margins;
}

} // namespace rackwright::cost
