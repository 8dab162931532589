#include "core/sheets/workbook_file.h"

#include "core/base/text.h"
#include "core/files/encodings.h"
#include "core/files/text_file.h"
#include "core/sheets/spaced_text.h"

#include <QFile>
#include <QFileInfo>
#include <csv.h>

#include <algorithm>
#include <array>
#include <map>

namespace rackwright {
namespace {

constexpr std::array<std::pair<char, const char*>, 4> separators{
    {{'\t', "tabs"}, {';', "semicolons"}, {',', "commas"}, {'|', "bars"}}};

/// Splits text with libcsv, and hands each cell to `take` until that refuses one.
class Splitter {
public:
    using Take = std::function<Result<void>(int row, int column, std::string_view text)>;

    Splitter(char separator, Take take) : take_(std::move(take)) {
        csv_init(&parser_, CSV_REPALL_NL);
        csv_set_delim(&parser_, static_cast<unsigned char>(separator));
        csv_set_blk_size(&parser_, chunk);
    }
    ~Splitter() { csv_free(&parser_); }
    Splitter(const Splitter&) = delete;
    Splitter& operator=(const Splitter&) = delete;

    Result<void> split(std::string_view text) {
        for (std::size_t start = 0; start < text.size() && outcome_; start += chunk) {
            const std::string_view part = text.substr(start, chunk);
            csv_parse(&parser_, part.data(), part.size(), onCell, onRow, this);
        }
        csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);
        if (outcome_ && csv_fini(&parser_, onCell, onRow, this) != 0) {
            return fail("row " + std::to_string(row_ + 1) + ", column " + columnLetters(column_) +
                        ": a quotation mark opens this cell and never closes, so the file may be cut short");
        }
        return outcome_;
    }

private:
    static constexpr std::size_t chunk = 1 << 18;

    static void onCell(void* text, std::size_t length, void* context) {
        auto& self = *static_cast<Splitter*>(context);
        if (self.outcome_) {
            self.outcome_ = self.take_(self.row_, self.column_++, {static_cast<const char*>(text), length});
        }
    }
    static void onRow(int /*terminator*/, void* context) {
        auto& self = *static_cast<Splitter*>(context);
        ++self.row_;
        self.column_ = 0;
    }

    csv_parser parser_{};
    Take take_;
    Result<void> outcome_;
    int row_ = 0;
    int column_ = 0;
};

/// How well a separator makes a table of the sample: the cells in its rows of the commonest width.
int evenness(std::string_view sample, char separator) {
    std::map<int, int> widths;
    const auto measure = [&](int row, int column, std::string_view) {
        widths[row] = column;
        return Result<void>();
    };
    // The sample may end inside a quoted cell.
    std::ignore = Splitter(separator, measure).split(sample);
    std::map<int, int> rowsByWidth;
    int best = 0;
    int divided = 0;
    for (const auto& [row, width] : widths) {
        best = std::max(best, ++rowsByWidth[width] * width);
        divided += std::min(width, 2);
    }
    return best + divided;
}

char separatorOf(std::string_view text) {
    const std::string_view sample = text.substr(0, 1 << 16);
    return std::ranges::max(separators, {}, [&](const auto& entry) { return evenness(sample, entry.first); }).first;
}

/// Whether a spreadsheet would run the text, once any apostrophes before it are gone.
bool looksLikeFormula(std::string_view text) {
    const std::size_t first = text.find_first_not_of('\'');
    return first != std::string_view::npos && std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

/// Undoes withTextMark, and the ="text" that other programs write for the same purpose.
std::string_view withoutTextMark(std::string_view text) {
    if (text.size() >= 3 && text.starts_with("=\"") && text.find('"', 2) == text.size() - 1) {
        return text.substr(2, text.size() - 3);
    }
    return text.starts_with('\'') && looksLikeFormula(text) ? text.substr(1) : text;
}

Result<void> checkIsDelimited(std::string_view text) {
    const std::string start = lowered(trimmed(text.substr(0, 200)));
    if (trimmed(text).empty()) {
        return fail("the file is empty");
    }
    if (start.find("<mxfile") != std::string::npos || start.find("<mxgraphmodel") != std::string::npos) {
        return fail("this is a draw.io drawing, whose shapes do not say which units they stand in; bring a list of "
                    "the equipment as .xlsx or .csv");
    }
    for (const char* markup : {"<?xml", "<!doctype", "<html", "<table", "<svg"}) {
        if (start.starts_with(markup)) {
            return fail("this is a web page or XML, not a spreadsheet; open it in Excel and save it as .xlsx or .csv");
        }
    }
    return {};
}

Result<Workbook> readFile(const QString& path, const QByteArray& start, const std::string& encoding) {
    const std::string name = QFileInfo(path).fileName().toStdString();
    if (start.startsWith("\xD0\xCF\x11\xE0")) {
        return fail("this is an old .xls workbook, or one locked with a password; save it as a plain .xlsx or .csv");
    }
    if (start.startsWith("%PDF")) {
        return fail("this is a PDF, not a spreadsheet; use the workbook that it was printed from");
    }
    if (start.startsWith("SQLite format")) {
        return fail("this is a plan or a database, not a spreadsheet");
    }
    if (start.startsWith("PK\3\4")) {
        return readXlsxSheets(path).map(
            [&](std::vector<Sheet> sheets) { return Workbook{name, std::move(sheets), 0, "Excel workbook"}; });
    }
    if (QFileInfo(path).size() > mostUnpackedBytes) {
        return fail(tooLargeUnpacked());
    }
    return readDecodedFile(path, mostUnpackedBytes, encoding).and_then([&](const DecodedText& file) {
        return parseDelimited(file.text, name).map([&](Workbook book) {
            book.form = file.encoding + " " + book.form;
            book.path = path.toStdString();
            book.encoding = file.encoding;
            book.otherEncoding = file.otherEncoding;

            return book;
        });
    });
}

} // namespace

Result<Workbook> parseDelimited(std::string_view text, std::string name) {
    if (const Result<void> sound = checkIsDelimited(text); !sound) {
        return fail(sound.error());
    }
    // Excel's own hint takes a row, which keeps its number.
    const bool hinted = text.size() > 6 && text.starts_with("sep=") && text[5] == '\n';
    Workbook book{.name = std::move(name), .separator = hinted ? text[4] : separatorOf(text)};
    Sheet& sheet = book.sheets.emplace_back();
    if (!hinted && isAlignedBySpaces(text, book.separator)) {
        book.form = "text, divided by spaces";
        return splitAtSpaces(text, sheet).map([&] { return std::move(book); });
    }

    const auto* const known = std::ranges::find(separators, book.separator, &std::pair<char, const char*>::first);
    book.form = std::string("text, divided by ") + (known == separators.end() ? "its own mark" : known->second);
    const auto keep = [&](int row, int column, std::string_view cell) {
        return sheet.add(row, column, withoutTextMark(cell));
    };
    return Splitter(book.separator, keep).split(text.substr(hinted ? 5 : 0)).map([&] { return std::move(book); });
}

Result<Workbook> readWorkbook(const QString& path, const std::string& encoding) {
    QFile file(path);
    const bool peeked = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly);
    return readFile(path, peeked ? file.read(16) : QByteArray(), encoding).map_error([&](const Error& error) {
        return error.at(path.toStdString());
    });
}

Result<Workbooks> readWorkbooks(const std::vector<std::string>& paths, const Answers& answers) {
    const auto named = answers.find(encodingKey);
    std::vector<Workbook> books;
    for (const std::string& path : paths) {
        Result<Workbook> book = readWorkbook(QString::fromStdString(path), named == answers.end() ? "" : named->second);
        if (!book) {
            return fail(book.error());
        }
        books.push_back(std::move(*book));
    }
    return std::make_shared<const std::vector<Workbook>>(std::move(books));
}

std::vector<std::string> namesOfBooks(const std::vector<Workbook>& books) {
    std::vector<std::string> names;
    std::ranges::transform(books, std::back_inserter(names), &Workbook::name);
    return names;
}

void askAboutEncoding(const Workbook& book, Asker& asker) {
    if (book.otherEncoding.empty()) {
        return;
    }
    for (int row = 0; row < book.sheets.front().rows(); ++row) {
        for (const Cell& cell : book.sheets.front().filled(row)) {
            const QString text = QString::fromStdString(std::string(cell.text));
            const QByteArray saved = encodedAs(book.encoding.c_str(), text).value_or(QByteArray());
            if (const QString other = decodedAs(book.otherEncoding.c_str(), saved).value_or(text); other != text) {
                asker.ask({encodingKey,
                           book.name,
                           "The file has too few accented letters to show its encoding. Which of these is right?",
                           {{lowered(book.encoding), inQuotes(cell.text)},
                            {lowered(book.otherEncoding), inQuotes(other.toStdString())}},
                           lowered(book.encoding)});
                return;
            }
        }
    }
}

std::string withTextMark(const std::string& text) {
    return looksLikeFormula(text) ? "'" + text : text;
}

bool isSpreadsheetFile(const QString& path) {
    static const QStringList suffixes{"csv", "tsv", "tab", "txt", "log", "xlsx", "xlsm", "xls", "xlsb", "ods"};
    return suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

} // namespace rackwright
