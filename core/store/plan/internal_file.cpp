#include "core/store/plan/internal_file.h"

#include "core/cost/terms.h"
#include "core/store/database/cells.h"
#include "core/store/plan/cost_tables.h"
#include "core/store/plan/plan_format.h"

#include <QFileInfo>

#include <algorithm>

namespace rackwright {
namespace {

const sqlite::FileFormat& internalFormat() {
    // The id spells "RKIN".
    static const sqlite::FileFormat format{
        .noun = "file of internal costs", .applicationId = 0x524B494E, .firstRelease = "1.1.0"};
    return format;
}

bool isInternalTerm(std::string_view key) {
    const auto field = std::ranges::find(cost::costFields(), key, &cost::CostField::key);
    return field != cost::costFields().end() && field->internal;
}

/// The tables are named as in a plan of format 1, so this reads both.
CostBasis internalFiguresIn(const sqlite::Database& database) {
    CostBasis costs;
    for (sqlite::Rows row(database, "cost_term"); row.next();) {
        if (row.text("key") == "currency") {
            costs.currency = row.accept("value", parseCurrency(row.text("value")));
        } else if (isInternalTerm(row.text("key"))) {
            costs = row.accept("value", cost::withTerm(costs, row.text("key"), row.text("value")));
        }
    }
    for (sqlite::Rows row(database, "price"); row.next();) {
        if (const std::optional<Money> paid = centsIn(row, "cost_cents")) {
            costs.book[row.text("item")].cost = paid;
        }
    }
    return costs;
}

} // namespace

QString internalFileOf(const QString& planPath) {
    const QFileInfo plan(planPath);
    return (plan.isSymLink() && plan.exists() ? plan.canonicalFilePath() : planPath) + ".internal";
}

CostBasis internalPartOf(const CostBasis& costs) {
    CostBasis internal{.currency = costs.currency};
    std::ranges::copy_if(costs.terms, std::inserter(internal.terms, internal.terms.end()),
                         [](const auto& term) { return isInternalTerm(term.first); });
    for (const auto& [item, entry] : costs.book) {
        if (entry.cost) {
            internal.book[item].cost = entry.cost;
        }
    }
    return internal;
}

bool holdsInternalFigures(const CostBasis& costs) {
    return internalPartOf(costs) != CostBasis{.currency = costs.currency};
}

Result<void> addInternalPart(CostBasis& costs, const CostBasis& internal) {
    if (!internal.book.empty() && internal.currency != costs.currency) {
        return fail("its costs are in " + internal.currency + ", and the plan is in " + costs.currency);
    }
    for (const auto& [key, value] : internal.terms) {
        costs.terms[key] = value;
    }
    for (const auto& [item, entry] : internal.book) {
        costs.book[item].cost = entry.cost;
    }
    return {};
}

void writeInternalFile(const CostBasis& internal, const QString& path) {
    const sqlite::Database database(path, sqlite::Database::Access::Create);
    database.run("PRAGMA synchronous = OFF");
    database.run("BEGIN");
    stamp(database, internalFormat());
    database.run("CREATE TABLE cost_term (key TEXT UNIQUE, value TEXT)");
    database.run("CREATE TABLE price (item TEXT UNIQUE, cost_cents INTEGER)");
    sqlite::Inserter terms(database, "cost_term");
    terms.add(sqlite::cells("currency", internal.currency));
    for (const cost::CostField& field : cost::costFields()) {
        if (const std::string text = cost::statedText(internal, field); !text.empty()) {
            terms.add(sqlite::cells(field.key, text));
        }
    }
    sqlite::Inserter prices(database, "price");
    for (const auto& [item, entry] : internal.book) {
        prices.add(sqlite::cells(item, entry.cost));
    }
    database.run("COMMIT");
}

Result<CostBasis> readInternalFile(const QString& path) {
    try {
        CostBasis internal;
        readUpgraded(path, internalFormat(),
                     [&](const sqlite::Database& database) { internal = internalFiguresIn(database); });
        return internal;
    } catch (const sqlite::Failure& failure) {
        return fail(failure.error);
    }
}

CostBasis internalPartOfFormat1(const QString& planPath) {
    if (formatOfFile(planPath, planFormat()) != 1) {
        return {};
    }
    const sqlite::Database database(planPath, sqlite::Database::Access::ReadOnly);
    checkedFormat(database, planFormat());
    return internalFiguresIn(database);
}

} // namespace rackwright
