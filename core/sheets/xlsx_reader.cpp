#include "core/base/text.h"
#include "core/sheets/number_format.h"
#include "core/sheets/workbook_file.h"

#include <QDir>
#include <QXmlStreamReader>
#include <zip.h>

#include <array>
#include <charconv>
#include <map>
#include <memory>
#include <utility>

namespace rackwright {
namespace {

/// Without its namespace's prefix, which writers choose freely.
QStringView localName(QStringView name) {
    return name.mid(name.indexOf(':') + 1);
}

int wholeOf(std::string_view text, int otherwise) {
    std::from_chars(text.data(), text.data() + text.size(), otherwise);
    return otherwise;
}

/// "B7" as row 6 and column 1.
std::pair<int, int> placeOf(std::string_view reference) {
    const std::size_t digits = std::min(reference.find_first_of("0123456789"), reference.size());
    return {wholeOf(reference.substr(digits), 0) - 1, columnOfLetters(reference.substr(0, digits))};
}

/// The files of a ZIP archive by name, whatever its case.
class Zip : public QIODevice {
public:
    explicit Zip(const QString& path)
        : archive_(zip_open(path.toUtf8().constData(), ZIP_RDONLY, nullptr), zip_discard) {
        for (zip_int64_t index = 0; archive_ && index < zip_get_num_entries(archive_.get(), 0); ++index) {
            zip_stat_t facts{};
            zip_stat_index(archive_.get(), static_cast<zip_uint64_t>(index), 0, &facts);
            entries_.emplace(QString(facts.name).replace('\\', '/').toLower(), facts);
        }
        setOpenMode(ReadOnly | Unbuffered);
    }

    bool empty() const { return entries_.empty(); }
    bool has(const QString& name) const { return entries_.contains(name.toLower()); }
    bool isSequential() const override { return true; }

    /// From now on, that file is what is read.
    Result<void> turnTo(const QString& name) {
        const auto found = entries_.find(name.toLower());
        file_.reset(found == entries_.end() ? nullptr : zip_fopen_index(archive_.get(), found->second.index, 0));
        if (!file_) {
            return fail("the workbook is damaged: it lacks " + name.toStdString());
        }
        return tooLarge() || std::cmp_greater(found->second.size, mostUnpackedBytes - unpacked_)
                   ? fail(tooLargeUnpacked())
                   : Result<void>();
    }

    /// An archive may understate its sizes.
    bool tooLarge() const { return unpacked_ > mostUnpackedBytes; }
    /// As when the checksum does not hold at a file's end.
    bool damaged() const { return damaged_; }

protected:
    qint64 readData(char* bytes, qint64 most) override {
        const qint64 length = tooLarge() ? -1 : zip_fread(file_.get(), bytes, static_cast<zip_uint64_t>(most));
        damaged_ = damaged_ || length < 0;
        unpacked_ += std::max<qint64>(length, 0);
        return length;
    }

    qint64 writeData(const char* /*bytes*/, qint64 /*length*/) override { return -1; }

private:
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive_;
    std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file_{nullptr, zip_fclose};
    std::map<QString, zip_stat_t> entries_;
    std::int64_t unpacked_ = 0;
    bool damaged_ = false;
};

/// One XML part of the archive, read as a stream.
class Part {
public:
    virtual ~Part() = default;

    Result<void> read(Zip& zip, const QString& name) {
        outcome = zip.turnTo(name);
        QXmlStreamReader xml(&zip);
        xml.setNamespaceProcessing(false);
        while (outcome && !xml.atEnd()) {
            takeNext(xml);
        }
        if (zip.tooLarge()) {
            return fail(tooLargeUnpacked());
        }
        return zip.damaged() || xml.hasError() ? fail("the workbook is damaged, in " + name.toStdString()) : outcome;
    }

protected:
    virtual void begin(QStringView element) = 0;
    virtual void end(QStringView /*element*/) {}

    std::string attribute(QStringView name) const {
        for (const QXmlStreamAttribute& stated : attributes_) {
            if (localName(stated.qualifiedName()) == name) {
                return stated.value().toUtf8().toStdString();
            }
        }
        return {};
    }

    bool flag(QStringView name) const { return attribute(name) == "1" || attribute(name) == "true"; }

    /// Where character data goes, if anywhere.
    std::string* sink = nullptr;
    Result<void> outcome;

private:
    void takeNext(QXmlStreamReader& xml) {
        const QXmlStreamReader::TokenType token = xml.readNext();
        if (token == QXmlStreamReader::StartElement) {
            attributes_ = xml.attributes();
            begin(localName(xml.qualifiedName()));
            // Held any longer, they would make the reader copy its buffers.
            attributes_ = {};
        } else if (token == QXmlStreamReader::EndElement) {
            sink = nullptr;
            end(localName(xml.qualifiedName()));
        } else if (token == QXmlStreamReader::Characters && sink != nullptr) {
            *sink += xml.text().toUtf8().toStdString();
        } else if (token == QXmlStreamReader::DTD) {
            // Entities could expand without end, and no workbook declares any.
            outcome = fail("the workbook is damaged: it declares a document type");
        }
    }

    QXmlStreamAttributes attributes_;
};

/// Excel writes a control character, and an underscore that could be taken for the start of one, as _x000D_.
std::string unescaped(std::string text) {
    for (std::size_t at = text.find("_x00"); at != std::string::npos; at = text.find("_x00", at + 1)) {
        int code = 0;
        const char* const digits = text.data() + at + 4;
        if (at + 6 < text.size() && text[at + 6] == '_' &&
            std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2 && code > 0 && code < 0x80) {
            text.replace(at, 7, 1, static_cast<char>(code));
        }
    }
    return text;
}

struct Relations : Part {
    std::map<std::string, QString, std::less<>> byId;
    std::map<std::string, QString, std::less<>> byType;
    QString folder;

    void begin(QStringView element) override {
        if (element == u"Relationship") {
            const QString target = QString::fromStdString(attribute(u"Target"));
            const std::string type = attribute(u"Type");
            const QString path = target.startsWith('/') ? target.mid(1) : QDir::cleanPath(folder + target);
            byId.emplace(attribute(u"Id"), path);
            byType.emplace(type.substr(type.rfind('/') + 1), path);
        }
    }
};

struct SheetList : Part {
    std::vector<std::pair<Sheet, std::string>> sheets;
    bool from1904 = false;

    void begin(QStringView element) override {
        from1904 = from1904 || (element == u"workbookPr" && flag(u"date1904"));
        if (element == u"sheet") {
            auto& [sheet, relation] = sheets.emplace_back(Sheet(), attribute(u"id"));
            sheet.name = trimmed(attribute(u"name"));
            sheet.hidden = !attribute(u"state").empty() && attribute(u"state") != "visible";
        }
    }
};

struct SharedStrings : Part {
    std::vector<std::string> strings;
    /// Pronunciation guides are not part of the text.
    bool phonetic = false;

    void begin(QStringView element) override {
        if (element == u"si") {
            strings.emplace_back();
        }
        phonetic = phonetic || element == u"rPh";
        sink = element == u"t" && !phonetic && !strings.empty() ? &strings.back() : nullptr;
    }
    void end(QStringView element) override {
        phonetic = phonetic && element != u"rPh";
        if (element == u"si") {
            strings.back() = unescaped(std::move(strings.back()));
        }
    }
};

/// The number format of each style of cell.
struct Styles : Part {
    std::vector<NumberFormat> formats;
    std::map<int, std::string> codes;
    bool ofCells = false;

    void begin(QStringView element) override {
        ofCells = ofCells || element == u"cellXfs";
        if (element == u"numFmt") {
            codes.emplace(wholeOf(attribute(u"numFmtId"), 0), attribute(u"formatCode"));
        } else if (element == u"xf" && ofCells) {
            const int id = wholeOf(attribute(u"numFmtId"), 0);
            formats.push_back(numberFormatOf(id, codes[id]));
        }
    }
    void end(QStringView element) override { ofCells = ofCells && element != u"cellXfs"; }
};

class Cells : public Part {
public:
    Cells(Sheet& sheet, const std::vector<std::string>& strings, const Styles& styles, bool from1904)
        : sheet_(sheet), strings_(strings), formats_(styles.formats), from1904_(from1904) {}

    std::vector<Merge> merges;

protected:
    void begin(QStringView element) override {
        if (element == u"c") {
            const std::string reference = attribute(u"r");
            column_ = reference.empty() ? column_ + 1 : placeOf(reference).second;
            type_ = attribute(u"t");
            style_ = static_cast<std::size_t>(wholeOf(attribute(u"s"), 0));
            value_.clear();
            inline_.clear();
            formula_.clear();

        } else if (element == u"v" || (element == u"t" && !phonetic_)) {
            sink = element == u"v" ? &value_ : &inline_;
        } else if (element == u"f") {
            sink = &formula_;
        } else if (element == u"row") {
            row_ = std::clamp(wholeOf(attribute(u"r"), row_ + 2), 0, 2 * mostRows) - 1;
            column_ = -1;
            if (flag(u"hidden")) {
                sheet_.hiddenRows.insert(row_);
            }
        } else if (element == u"col" && flag(u"hidden")) {
            const int last = std::min(wholeOf(attribute(u"max"), 0), mostColumns);
            for (int column = std::max(wholeOf(attribute(u"min"), 1), lastHidden_ + 1); column <= last; ++column) {
                sheet_.hiddenColumns.insert((lastHidden_ = column) - 1);
            }
        } else if (element == u"mergeCell") {
            const std::string range = attribute(u"ref");
            const auto [top, left] = placeOf(range.substr(0, range.find(':')));
            const auto [bottom, right] = placeOf(range.substr(range.find(':') + 1));
            merges.push_back({top, bottom, left, right});
        }
        phonetic_ = phonetic_ || element == u"rPh";
    }

    void end(QStringView element) override {
        phonetic_ = phonetic_ && element != u"rPh";
        if (element == u"c" && outcome) {
            outcome = keep();
        }
    }

private:
    Result<void> keep() {
        if (!inline_.empty()) {
            return sheet_.add(row_, column_, unescaped(inline_));
        }

        if (value_.empty()) {
            // A formula that was never calculated must not pass for an empty cell.
            return formula_.empty() || type_ == "str" ? Result<void>() : sheet_.add(row_, column_, "=" + formula_);
        }
        if (type_ == "s") {
            const auto index = static_cast<std::size_t>(wholeOf(value_, -1));
            return index < strings_.size() ? sheet_.add(row_, column_, strings_[index])
                                           : fail("the workbook is damaged: a cell refers to text that it lacks");
        }
        if (type_ == "b") {
            return sheet_.add(row_, column_, value_ == "0" ? "false" : "true");
        }
        return type_.empty() || type_ == "n" ? keepNumber() : sheet_.add(row_, column_, unescaped(value_));
    }

    Result<void> keepNumber() {
        constexpr double daysFrom1900To1904 = 1462;
        static const NumberFormat general;
        const NumberFormat& format = style_ < formats_.size() ? formats_[style_] : general;
        const bool shifted = format.date && from1904_;
        double figure = 0;
        // Excel shows 15 digits, and stores 17.
        if ((value_.size() > 15 || format.scale != 1 || shifted) &&
            std::from_chars(value_.data(), value_.data() + value_.size(), figure).ec == std::errc()) {
            figure = figure * format.scale + (shifted ? daysFrom1900To1904 : 0);
            std::array<char, 32> digits{};
            value_.assign(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), figure,
                                                       std::chars_format::general, 15)
                                             .ptr);
        }
        return sheet_.add(row_, column_, format.unit.empty() ? value_ : value_ + " " + format.unit, true);
    }

    Sheet& sheet_;
    const std::vector<std::string>& strings_;
    const std::vector<NumberFormat>& formats_;
    bool from1904_;
    std::size_t style_ = 0;
    int lastHidden_ = 0;
    int row_ = -1;

    int column_ = -1;
    bool phonetic_ = false;
    std::string type_;
    std::string value_;
    std::string inline_;

    std::string formula_;
};

class Archive {
public:
    explicit Archive(const QString& path) : zip_(path) {}

    Result<std::vector<Sheet>> sheets() {
        if (zip_.empty()) {
            return fail("the workbook is damaged or cut short");
        }
        Relations root;
        if (const Result<void> done = zip_.has("_rels/.rels") ? read(root, "_rels/.rels") : Result<void>(); !done) {
            return fail(done.error());
        }
        const QString book = root.byType["officeDocument"];
        if (!book.endsWith("workbook.xml", Qt::CaseInsensitive)) {
            return fail("this is not an .xlsx workbook; if it is a spreadsheet, save it as .xlsx or .csv");
        }
        relations_.folder = book.left(book.lastIndexOf('/') + 1);
        SheetList list;
        return read(relations_, relations_.folder + "_rels/" + book.mid(relations_.folder.size()) + ".rels")
            .and_then([&] { return read(list, book); })
            .and_then([&] { return readIfPresent(strings_, "sharedStrings"); })
            .and_then([&] { return readIfPresent(styles_, "styles"); })
            .and_then([&] { return filled(list); });
    }

private:
    Result<void> read(Part& part, const QString& name) { return part.read(zip_, name); }

    Result<void> readIfPresent(Part& part, std::string_view type) {
        const auto found = relations_.byType.find(type);
        return found != relations_.byType.end() && zip_.has(found->second) ? read(part, found->second) : Result<void>();
    }

    Result<std::vector<Sheet>> filled(SheetList& list) {
        std::vector<Sheet> sheets;
        std::size_t bytes = 0;
        int rows = 0;
        for (auto& [sheet, relation] : list.sheets) {
            Cells cells(sheet, strings_.strings, styles_, list.from1904);
            if (const Result<void> done = read(cells, relations_.byId[relation]); !done) {
                return fail(done.error().at("sheet " + inQuotes(sheet.name)));
            }
            if ((bytes += sheet.bytes()) > mostUnpackedBytes) {
                return fail(tooLargeUnpacked());
            }
            if ((rows += std::max(0, sheet.rows() - 1)) > mostRows) {
                return fail(tooManyRows());
            }
            sheet.setMerges(std::move(cells.merges));
            sheets.push_back(std::move(sheet));
        }
        return sheets;
    }

    Zip zip_;
    Relations relations_;
    SharedStrings strings_;
    Styles styles_;
};

} // namespace

Result<std::vector<Sheet>> readXlsxSheets(const QString& path) {
    return Archive(path).sheets();
}

} // namespace rackwright
