#include "core/io/price_list.h"

#include "core/cost/needs.h"
#include "core/cost/price_book.h"
#include "core/io/tables/cell_values.h"
#include "core/io/tables/vocabulary.h"
#include "core/io/tables/workbook_file.h"
#include "core/model/base/format.h"

#include <algorithm>
#include <map>
#include <regex>

namespace rackwright {
namespace {

using cost::BookField;

struct Layout {
    int headingRow = 0;
    /// In the order that they are tried.
    std::vector<int> items;
    std::map<BookField, int> fields;
    std::optional<int> currency;
};

/// Letters and digits only, up to any bracket: "Unit price (EUR)" is "unitprice".
std::string wordOf(std::string_view text) {
    return squashed(text.substr(0, text.find_first_of("([")));
}

bool isAnyOf(const std::string& word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

Layout layoutAt(const Sheet& sheet, int row) {
    Layout layout{row};
    for (const Cell& cell : sheet.filled(row)) {
        const std::string word = wordOf(cell.text);
        if (isAnyOf(word, {"id", "type", "catalogid", "sku", "partnumber", "part"})) {
            layout.items.insert(layout.items.begin(), cell.column);
        } else if (isAnyOf(word, {"item", "model", "name", "product", "description"})) {
            layout.items.push_back(cell.column);
        } else if (word == "listprice") {
            layout.fields[BookField::Price] = cell.column;
        } else if (isAnyOf(word, {"price", "unitprice", "priceeach", "sellprice", "priceusd"})) {
            layout.fields.emplace(BookField::Price, cell.column);
        } else if (isAnyOf(word, {"cost", "unitcost", "yourcost", "ourcost", "buyprice"})) {
            layout.fields.emplace(BookField::Cost, cell.column);
        } else if (word == "discount") {
            layout.fields.emplace(BookField::Discount, cell.column);
        } else if (isAnyOf(word, {"leadtime", "leadtimeweeks", "leadweeks", "weeks"})) {
            layout.fields.emplace(BookField::LeadWeeks, cell.column);
        } else if (word == "currency") {
            layout.currency = cell.column;
        }
    }
    return layout;
}

std::optional<Layout> layoutOf(const Sheet& sheet) {
    constexpr int deepestHeading = 30;
    for (int row = 0; row < std::min(sheet.rows(), deepestHeading); ++row) {
        if (Layout layout = layoutAt(sheet, row); !layout.items.empty() && !layout.fields.empty()) {
            return layout;
        }
    }
    return std::nullopt;
}

/// Ids by the ways that a list may write an item. A word that two items share names neither.
std::map<std::string, std::string> idsByWord(const CostBasis& costs, const Catalog& catalog) {
    std::map<std::string, std::string> ids;
    const auto add = [&](std::string_view text, const std::string& id) {
        const auto [entry, added] = ids.emplace(wordOf(text), id);
        entry->second = added || entry->second == id ? id : "";
    };
    for (const auto& [id, type] : catalog.equipment) {
        add(type->info.name(), id);
        add(type->info.model, id);
    }
    for (const FreeLine& line : costs.lines) {
        add(line.name, line.id);
        ids[wordOf(line.id)] = line.id;
    }
    for (const cost::Need& allowance : cost::allowances()) {
        add(allowance.name, allowance.id);
        ids[wordOf(allowance.id)] = allowance.id;
    }
    for (const auto& [id, type] : catalog.equipment) {
        ids[wordOf(id)] = id;
    }
    ids.erase("");
    return ids;
}

/// The currency that a cell names by its sign or its code, if any.
std::string currencyIn(std::string_view text, const std::string& own) {
    const std::string lower = lowered(text);
    const auto has = [&](std::string_view sign) { return lower.find(sign) != std::string::npos; };
    for (const auto& [sign, code] : {std::pair("€", "EUR"),
                                     {"£", "GBP"},
                                     {"₹", "INR"},
                                     {"₩", "KRW"},
                                     {"usd", "USD"},
                                     {"eur", "EUR"},
                                     {"gbp", "GBP"}}) {
        if (has(sign)) {
            return code;
        }
    }
    static const std::regex bracketed(R"([(\[]([A-Z]{3})[)\]])");
    if (std::cmatch code; std::regex_search(text.data(), text.data() + text.size(), code, bracketed)) {
        return code.str(1);
    }
    if (has("¥") || has("￥")) {
        return isAnyOf(own, {"JPY", "CNY"}) ? own : "JPY or CNY";
    }
    // Many currencies are dollars, but these are not.
    return has("$") && isAnyOf(own, {"EUR", "GBP", "CHF", "JPY", "CNY", "INR", "KRW"}) ? "USD" : own;
}

/// Without a currency's sign or code, a percent sign or a word after the figure.
std::string digitsIn(std::string_view text) {
    const std::size_t first = text.find_first_of("0123456789");
    if (first == std::string_view::npos) {
        return std::string(text);
    }
    const std::size_t last = text.find_last_of("0123456789");
    const std::string_view before = text.substr(0, first);
    const bool negative = before.find_first_of("-(") != std::string_view::npos || before.find("−") != std::string::npos;
    return (negative ? "-" : "") + std::string(before.ends_with('.') ? "0." : "") +
           std::string(text.substr(first, last - first + 1));
}

Result<double> figureIn(const Cell& cell, BookField field, const std::string& currency) {
    if (field == BookField::LeadWeeks) {
        return parseNumber(cell.text, cost::ruleOf(field));
    }
    if (const std::string named = currencyIn(cell.text, currency); named != currency) {
        return fail("this is in " + named + ", and the plan is in " + currency);
    }
    const std::string digits = digitsIn(cell.text);
    const std::string tail = lowered(trimmed(cell.text.substr(cell.text.find_last_of("0123456789") + 1)));
    const std::optional<CellFigure> figure = readFigure({digits, cell.numeric});
    const bool plain = isAnyOf(tail, {"", "%", ")", "$", "€", "£", lowered(currency)});
    if (!figure || !figure->unit.empty() || !plain || digits.find('-', 1) != std::string::npos) {
        return fail(inQuotes(cell.text) + " is not a number");
    }
    // "C$" may be CAD, but "CHF" is not.
    if (!lowered(currency).starts_with(squashed(cell.text.substr(0, cell.text.find_first_of("0123456789"))))) {
        return fail(inQuotes(cell.text) + " is not a number of " + currency);
    }
    if (field == BookField::Discount) {
        if (tail != "%" && figure->value == 1) {
            return fail("a discount of 1 may mean 1% or all of the price. Write it with a percent sign");
        }
        return tail == "%" || figure->value > 1 ? figure->value / 100 : figure->value;
    }
    if (figure->doubtfulMark && digits.find('.') != std::string::npos) {
        return fail(inQuotes(cell.text) + " may mean " + formatExact(figure->value) + " or " +
                    formatExact(figure->value * 1000) + ". Write it without the point, or with two decimals");
    }
    // No price has three decimals after a comma.
    return figure->doubtfulMark ? figure->value * 1000 : figure->value;
}

std::string placeOf(const Workbook& book, const Sheet& sheet, int row, int column) {
    return book.name + (sheet.name.empty() ? "" : ", " + sheet.name) + ", cell " + columnLetters(column) +
           std::to_string(row + 1);
}

Result<void> takeRow(PriceList& list, const std::string& id, const Workbook& book, const Sheet& sheet,
                     const Layout& layout, int row) {
    if (layout.currency) {
        const std::string_view code = sheet.at(row, *layout.currency).text;
        if (!code.empty() && lowered(code) != lowered(list.costs.currency)) {
            return fail(Error{"this is in " + inQuotes(code) + ", and the plan is in " + list.costs.currency}.at(
                placeOf(book, sheet, row, *layout.currency)));
        }
    }
    bool any = false;
    for (const auto& [field, column] : layout.fields) {
        const Cell cell = sheet.at(row, column);
        if (cell.text.empty()) {
            continue;
        }
        Result<CostBasis> changed =
            figureIn(cell, field, list.costs.currency).and_then([&, which = field](double value) {
                return cost::withField(std::move(list.costs), id, which, value);
            });
        if (!changed) {
            return fail(changed.error().at(placeOf(book, sheet, row, column)));
        }
        list.costs = std::move(*changed);
        any = true;
    }
    list.taken += any ? 1 : 0;
    return {};
}

Result<void> takeSheet(PriceList& list, const Workbook& book, const Sheet& sheet, const Layout& layout,
                       const std::map<std::string, std::string>& ids) {
    for (const auto& [field, column] : layout.fields) {
        const std::string& own = list.costs.currency;
        if (const std::string named = currencyIn(sheet.at(layout.headingRow, column).text, own); named != own) {
            return fail(Error{"this is in " + named + ", and the plan is in " + own}.at(
                placeOf(book, sheet, layout.headingRow, column)));
        }
    }
    for (int row = layout.headingRow + 1; row < sheet.rows(); ++row) {
        std::string id;
        std::optional<Cell> named;
        for (const int column : layout.items) {
            if (const Cell cell = sheet.at(row, column); !cell.text.empty() && id.empty()) {
                const auto found = ids.find(wordOf(cell.text));
                id = found == ids.end() ? "" : found->second;
                named = named.value_or(Cell{cell.text, false, column});
            }
        }
        if (!id.empty()) {
            if (Result<void> taken = takeRow(list, id, book, sheet, layout, row); !taken) {
                return taken;
            }
        } else if (named && !isAnyOf(wordOf(named->text), {"tax", "total", "totalincomplete"})) {
            list.skipped.push_back(placeOf(book, sheet, row, named->column) + ": " + inQuotes(named->text) +
                                   " is no one item of the catalog, and is skipped");
        }
    }
    return {};
}

} // namespace

std::string PriceList::summary() const {
    const std::string rows = formatCount(static_cast<double>(skipped.size()), "row was", "rows were");
    return formatCount(taken, "item was", "items were") + " priced" +
           (skipped.empty() ? "." : ", and " + rows + " skipped. " + skipped.front() + ".");
}

Result<PriceList> readPriceList(const QString& path, CostBasis costs, const Catalog& catalog) {
    const Result<Workbook> book = readWorkbook(path);
    if (!book) {
        return fail(book.error());
    }
    const std::map<std::string, std::string> ids = idsByWord(costs, catalog);
    PriceList list{std::move(costs)};
    bool found = false;
    for (const Sheet& sheet : book->sheets) {
        if (const std::optional<Layout> layout = sheet.hidden ? std::nullopt : layoutOf(sheet)) {
            found = true;
            if (const Result<void> taken = takeSheet(list, *book, sheet, *layout, ids); !taken) {
                return fail(taken.error());
            }
        }
    }
    if (!found) {
        return fail(book->name + ": no row has the headings of a price list, such as 'Item' and 'Price'");
    }
    return list;
}

} // namespace rackwright
