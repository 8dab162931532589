#include "core/store/prices/book_file.h"

#include "core/cost/price_book.h"
#include "core/files/safe_write.h"
#include "core/files/user_folder.h"
#include "core/store/database/cells.h"
#include "core/store/database/file_format.h"
#include "core/store/plan/cost_tables.h"

#include <QDir>
#include <QFileInfo>

namespace rackwright {
namespace {

using sqlite::cells;
using sqlite::Database;

const sqlite::FileFormat& bookFormat() {
    // The id spells "RKPB".
    static const sqlite::FileFormat format{.noun = "price book", .applicationId = 0x524B5042, .firstRelease = "1.1.0"};
    return format;
}

void createTables(const Database& database) {
    stamp(database, bookFormat());
    database.run("CREATE TABLE term (key TEXT UNIQUE, value TEXT)");
    for (const QString table : {"item_product", "product"}) {
        database.run("CREATE TABLE " + table +
                     " (key TEXT UNIQUE ON CONFLICT REPLACE, name TEXT, item TEXT, part_number TEXT, cents INTEGER, "
                     "discount REAL, cost_cents INTEGER, lead_time_weeks REAL, date TEXT, tiers TEXT)");
    }
}

/// "10:120000 50:110000", each a least quantity and its price in hundredths.
std::string tiersText(const BookEntry& entry) {
    std::vector<std::string> tiers;
    for (const auto& [least, price] : entry.tiers) {
        tiers.push_back(std::to_string(least) + ":" + std::to_string(price.base));
    }
    return joined(tiers, " ");
}

cost::Product productIn(const sqlite::Rows& row) {
    cost::Product product{row.text("name"), row.text("item"), entryIn(row)};
    product.entry.cost = centsIn(row, "cost_cents");
    for (const std::string& tier : split(row.text("tiers"), ' ')) {
        if (const std::vector<std::string> halves = split(tier, ':'); halves.size() == 2) {
            product.entry.tiers[static_cast<int>(row.accept("tiers", parseNumber(halves[0], cost::quantityRule)))] =
                Money{std::llround(row.accept("tiers", parseNumber(halves[1], {.most = 1e13, .whole = true})))};
        }
    }
    return product;
}

cost::CompanyBook bookIn(const Database& database, BookPart part) {
    cost::CompanyBook book;
    for (sqlite::Rows row(database, "term"); row.next();) {
        cost::applyChange(book, row.accept("value", cost::changeOfTerm(book, row.text("key"), row.text("value"))));
    }
    for (const QString table : {"item_product", "product"}) {
        for (sqlite::Rows row(database, table); (part == BookPart::Whole || table != "product") && row.next();) {
            cost::Product product = productIn(row);
            const std::string key = product.key();
            book.products.insert_or_assign(book.products.end(), key, std::move(product));
        }
    }
    return book;
}

void store(const Database& database, const cost::BookChange& change) {
    database.run("DELETE FROM term");
    sqlite::Inserter terms(database, "term");
    if (!change.stored.currency.empty()) {
        terms.add(cells("currency", change.stored.currency));
    }
    for (const auto& [key, value] : change.stored.terms) {
        terms.add(cells(key, value));
    }
    database.run("CREATE TEMP TABLE removed (key TEXT)");
    sqlite::Inserter leaving(database, "removed");
    for (const std::string& key : change.removed) {
        leaving.add(cells(key));
    }
    database.run("DELETE FROM item_product WHERE key IN (SELECT key FROM removed)");
    database.run("DELETE FROM product WHERE key IN (SELECT key FROM removed)");
    sqlite::Inserter ofItems(database, "item_product");
    sqlite::Inserter others(database, "product");
    for (const auto& [key, product] : change.stored.products) {
        const BookEntry& entry = product.entry;
        (product.item.empty() ? others : ofItems)
            .add(cells(key, product.name, product.item, entry.partNumber, entry.price, entry.discount, entry.cost,
                       entry.leadWeeks, entry.date, tiersText(entry)));
    }
}

} // namespace

QString companyBookPath() {
    return userFile("company.rackprices");
}

Result<cost::CompanyBook> loadCompanyBook(BookPart part, const QString& path) {
    try {
        cost::CompanyBook book;
        if (QFileInfo::exists(path) && !sqlite::isBlankFile(path)) {
            readUpgraded(path, bookFormat(), [&](const Database& database) { book = bookIn(database, part); });
        }
        return book;
    } catch (const sqlite::Failure& failure) {
        return fail(failure.error.at("the price book cannot be read").at(path.toStdString()));
    }
}

Result<void> changeCompanyBook(const cost::BookChange& change, const QString& path) {
    try {
        QDir().mkpath(QFileInfo(path).path());
        const Database database(path, Database::Access::Create);
        database.run("BEGIN IMMEDIATE");
        if (sqlite::isBlank(database)) {
            createTables(database);
        } else {
            checkedFormat(database, bookFormat());
        }
        store(database, change);
        database.run("COMMIT");
        return {};
    } catch (const sqlite::Failure& failure) {
        return fail(failure.error.at("the price book cannot be written").at(path.toStdString()));
    }
}

Result<void> shareCompanyBook(const cost::CompanyBook& book, const QString& path) {
    return replaceFile(path, [&](const QString& scratchPath) { return changeCompanyBook({{}, book}, scratchPath); });
}

bool isCompanyBookFile(const QString& path) {
    return formatOfFile(path, bookFormat()).has_value();
}

Result<cost::BookChange> changeFromShared(const cost::CompanyBook& book, const QString& path) {
    return loadCompanyBook(BookPart::Whole, path).and_then([&](cost::CompanyBook shared) -> Result<cost::BookChange> {
        if (!book.products.empty() && !shared.currency.empty() && shared.currency != book.currency) {
            return fail(Error{"it is in " + shared.currency + ", and your price book is in " + book.currency}.at(
                path.toStdString()));
        }
        shared.currency = shared.currency.empty() ? book.currency : shared.currency;
        if (book.currency.empty() || book.currency == shared.currency) {
            shared.terms.insert(book.terms.begin(), book.terms.end());
        }
        return cost::BookChange{{}, std::move(shared)};
    });
}

} // namespace rackwright
