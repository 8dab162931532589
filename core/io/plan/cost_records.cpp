#include "core/io/plan/cost_records.h"

#include "core/cost/price_book.h"
#include "core/cost/terms.h"

#include <cmath>

namespace rackwright {
namespace {

using cost::BookField;

QVariant textCell(const std::string& text) {
    return QString::fromStdString(text);
}

QVariant centsCell(std::optional<Money> amount) {
    return amount ? QVariant(static_cast<qlonglong>(amount->base)) : QVariant();
}

QVariant numberCell(std::optional<double> number) {
    return number ? QVariant(*number) : QVariant();
}

std::optional<Money> centsIn(const sqlite::Rows& row, const char* column) {
    const auto cents = row.optionalNumber(column, {.most = cost::ruleOf(BookField::Price).most * 100, .whole = true});
    return cents ? std::optional(Money{std::llround(*cents)}) : std::nullopt;
}

} // namespace

void writeCosts(const sqlite::Database& database, const CostBasis& costs) {
    database.run("CREATE TABLE cost_term (key TEXT UNIQUE, value TEXT)");
    database.run("CREATE TABLE price (item TEXT UNIQUE, cents INTEGER, discount REAL, lead_time_weeks REAL, "
                 "cost_cents INTEGER)");
    database.run("CREATE TABLE free_line (id TEXT UNIQUE, name TEXT, quantity INTEGER)");
    sqlite::Inserter terms(database, "cost_term");
    terms.add({"currency", textCell(costs.currency)});
    for (const cost::TermSpec& spec : cost::termSpecs()) {
        if (const std::string text = cost::statedText(costs, spec); !text.empty()) {
            terms.add({textCell(spec.key), textCell(text)});
        }
    }
    sqlite::Inserter prices(database, "price");
    for (const auto& [item, entry] : costs.book) {
        prices.add({textCell(item), centsCell(entry.price), numberCell(entry.discount), numberCell(entry.leadWeeks),
                    centsCell(entry.cost)});
    }
    sqlite::Inserter lines(database, "free_line");
    for (const FreeLine& line : costs.lines) {
        lines.add({textCell(line.id), textCell(line.name), line.quantity});
    }
}

CostBasis readCosts(const sqlite::Database& database) {
    CostBasis costs;
    for (sqlite::Rows row(database, "cost_term"); row.next();) {
        if (row.text("key") == "currency") {
            costs.currency = row.accept("value", cost::parseCurrency(row.text("value")));
        } else {
            costs = row.accept("value", cost::withTerm(costs, row.text("key"), row.text("value")));
        }
    }
    for (sqlite::Rows row(database, "free_line"); row.next();) {
        const FreeLine line{row.text("id"), row.text("name"), row.whole("quantity", cost::quantityRule)};
        costs = row.accept("name", cost::withLine(costs, line));
    }
    for (sqlite::Rows row(database, "price"); row.next();) {
        costs.book[row.text("item")] = {
            centsIn(row, "cents"), row.optionalNumber("discount", cost::ruleOf(BookField::Discount)),
            row.optionalNumber("lead_time_weeks", cost::ruleOf(BookField::LeadWeeks)), centsIn(row, "cost_cents")};
    }
    return costs;
}

} // namespace rackwright
