#include "core/io/tables/workbook_file.h"
#include "core/model/base/text.h"

#include <QDir>
#include <expat.h>
#include <unzip.h>

#include <array>
#include <charconv>
#include <map>
#include <memory>

namespace rackwright {
namespace {

/// Without its namespace's prefix, which writers choose freely.
std::string_view localName(std::string_view name) {
    return name.substr(name.find(':') + 1);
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

/// The files of a ZIP archive by name, whatever its case. It uses minizip, as libxlsxwriter does: libraries that
/// carry a changed copy of it, such as QuaZip, cannot share a program with that.
class Zip {
public:
    explicit Zip(const QString& path) : file_(unzOpen64(QFile::encodeName(path).constData()), unzClose) {
        for (int status = file_ ? unzGoToFirstFile(file_.get()) : UNZ_ERRNO; status == UNZ_OK;
             status = unzGoToNextFile(file_.get())) {
            std::array<char, 512> name{};
            unz_file_info64 facts{};
            Entry entry;
            unzGetCurrentFileInfo64(file_.get(), &facts, name.data(), name.size() - 1, nullptr, 0, nullptr, 0);
            unzGetFilePos64(file_.get(), &entry.place);
            entry.size =
                static_cast<std::int64_t>(std::min<std::uint64_t>(facts.uncompressed_size, mostUnpackedBytes + 1));
            entries_.emplace(QString(name.data()).replace('\\', '/').toLower(), entry);
        }
    }

    bool empty() const { return entries_.empty(); }
    bool has(const QString& name) const { return entries_.contains(name.toLower()); }

    /// Starts on a file, and gives the size that the archive states for it.
    std::optional<std::int64_t> open(const QString& name) {
        const auto found = entries_.find(name.toLower());
        const bool opened = found != entries_.end() && unzGoToFilePos64(file_.get(), &found->second.place) == UNZ_OK &&
                            unzOpenCurrentFile(file_.get()) == UNZ_OK;
        return opened ? std::optional(found->second.size) : std::nullopt;
    }
    /// Negative on failure.
    int read(std::vector<char>& buffer) {
        return unzReadCurrentFile(file_.get(), buffer.data(), static_cast<unsigned>(buffer.size()));
    }
    /// Whether the file's checksum held.
    bool close() { return unzCloseCurrentFile(file_.get()) == UNZ_OK; }

private:
    struct Entry {
        unz64_file_pos place{};
        std::int64_t size = 0;
    };

    std::unique_ptr<std::remove_pointer_t<unzFile>, decltype(&unzClose)> file_;
    std::map<QString, Entry> entries_;
};

/// One XML part of the archive, read as a stream.
class Part {
public:
    virtual ~Part() = default;

    Result<void> read(Zip& zip, const QString& name, std::int64_t& unpacked) {
        const std::optional<std::int64_t> size = zip.open(name);
        if (!size) {
            return fail("the workbook is damaged: it lacks " + name.toStdString());
        }
        if (unpacked + *size > mostUnpackedBytes) {
            return fail(tooLargeUnpacked());
        }
        const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr),
                                                                                  XML_ParserFree);
        listenTo(parser.get());
        std::vector<char> buffer(1 << 16);
        for (int length = 1; length > 0 && outcome;) {
            length = zip.read(buffer);
            // An archive may understate its sizes.
            if ((unpacked += length) > mostUnpackedBytes) {
                return fail(tooLargeUnpacked());
            }
            if (length < 0 || XML_Parse(parser.get(), buffer.data(), length, length == 0 ? 1 : 0) != XML_STATUS_OK) {
                return fail("the workbook is damaged, in " + name.toStdString());
            }
        }
        return !zip.close() && outcome ? fail("the workbook is damaged, in " + name.toStdString()) : outcome;
    }

protected:
    virtual void begin(std::string_view element) = 0;
    virtual void end(std::string_view /*element*/) {}

    std::string_view attribute(std::string_view name) const {
        for (const XML_Char** pair = attributes_; *pair != nullptr; pair += 2) {
            if (localName(pair[0]) == name) {
                return pair[1];
            }
        }
        return {};
    }

    /// Where character data goes, if anywhere.
    std::string* sink = nullptr;
    Result<void> outcome;

private:
    void listenTo(XML_Parser parser) {
        XML_SetUserData(parser, this);
        XML_SetElementHandler(
            parser,
            [](void* self, const XML_Char* name, const XML_Char** attributes) {
                static_cast<Part*>(self)->attributes_ = attributes;
                static_cast<Part*>(self)->begin(localName(name));
            },
            [](void* self, const XML_Char* name) {
                static_cast<Part*>(self)->sink = nullptr;
                static_cast<Part*>(self)->end(localName(name));
            });
        XML_SetCharacterDataHandler(parser, [](void* self, const XML_Char* text, int length) {
            if (std::string* target = static_cast<Part*>(self)->sink) {
                target->append(text, static_cast<std::size_t>(length));
            }
        });
        // Entities could expand without end, and no workbook declares any.
        XML_SetStartDoctypeDeclHandler(parser, [](void* self, const XML_Char*, const XML_Char*, const XML_Char*, int) {
            static_cast<Part*>(self)->outcome = fail("the workbook is damaged: it declares a document type");
        });
    }

    const XML_Char** attributes_ = nullptr;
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

    void begin(std::string_view element) override {
        if (element == "Relationship") {
            const QString target = QString::fromStdString(std::string(attribute("Target")));
            const std::string_view type = attribute("Type");
            const QString path = target.startsWith('/') ? target.mid(1) : QDir::cleanPath(folder + target);
            byId.emplace(attribute("Id"), path);
            byType.emplace(type.substr(type.rfind('/') + 1), path);
        }
    }
};

struct SheetList : Part {
    std::vector<std::pair<Sheet, std::string>> sheets;

    void begin(std::string_view element) override {
        if (element == "sheet") {
            auto& [sheet, relation] = sheets.emplace_back(Sheet(), attribute("id"));
            sheet.name = trimmed(attribute("name"));
            sheet.hidden = !attribute("state").empty() && attribute("state") != "visible";
        }
    }
};

struct SharedStrings : Part {
    std::vector<std::string> strings;
    /// Pronunciation guides are not part of the text.
    bool phonetic = false;

    void begin(std::string_view element) override {
        if (element == "si") {
            strings.emplace_back();
        }
        phonetic = phonetic || element == "rPh";
        sink = element == "t" && !phonetic && !strings.empty() ? &strings.back() : nullptr;
    }
    void end(std::string_view element) override {
        phonetic = phonetic && element != "rPh";
        if (element == "si") {
            strings.back() = unescaped(std::move(strings.back()));
        }
    }
};

class Cells : public Part {
public:
    Cells(Sheet& sheet, const std::vector<std::string>& strings) : sheet_(sheet), strings_(strings) {}

    std::vector<Merge> merges;

protected:
    void begin(std::string_view element) override {
        if (element == "c") {
            const std::string_view reference = attribute("r");
            column_ = reference.empty() ? column_ + 1 : placeOf(reference).second;
            type_ = attribute("t");
            value_.clear();
            formula_.clear();
        } else if (element == "v" || (element == "t" && !phonetic_)) {
            sink = &value_;
        } else if (element == "f") {
            sink = &formula_;
        } else if (element == "row") {
            row_ = std::clamp(wholeOf(attribute("r"), row_ + 2), 0, 2 * mostRows) - 1;
            column_ = -1;
        } else if (element == "mergeCell") {
            const std::string_view range = attribute("ref");
            const auto [top, left] = placeOf(range.substr(0, range.find(':')));
            const auto [bottom, right] = placeOf(range.substr(range.find(':') + 1));
            merges.push_back({top, bottom, left, right});
        }
        phonetic_ = phonetic_ || element == "rPh";
    }

    void end(std::string_view element) override {
        phonetic_ = phonetic_ && element != "rPh";
        if (element == "c" && outcome) {
            outcome = keep();
        }
    }

private:
    Result<void> keep() {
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
        const bool numeric = type_.empty() || type_ == "n";
        double figure = 0;
        // Excel shows 15 digits, and stores 17.
        if (numeric && value_.size() > 15 &&
            std::from_chars(value_.data(), value_.data() + value_.size(), figure).ec == std::errc()) {
            std::array<char, 32> digits{};
            value_.assign(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), figure,
                                                       std::chars_format::general, 15)
                                             .ptr);
        }
        return sheet_.add(row_, column_, numeric ? value_ : unescaped(value_), numeric);
    }

    Sheet& sheet_;
    const std::vector<std::string>& strings_;
    int row_ = -1;
    int column_ = -1;
    bool phonetic_ = false;
    std::string type_;
    std::string value_;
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
            .and_then([&] {
                const auto shared = relations_.byType.find("sharedStrings");
                const bool present = shared != relations_.byType.end() && zip_.has(shared->second);
                return present ? read(strings_, shared->second) : Result<void>();
            })
            .and_then([&] { return filled(list); });
    }

private:
    Result<void> read(Part& part, const QString& name) { return part.read(zip_, name, unpacked_); }

    Result<std::vector<Sheet>> filled(SheetList& list) {
        std::vector<Sheet> sheets;
        std::size_t bytes = 0;
        int rows = 0;
        for (auto& [sheet, relation] : list.sheets) {
            Cells cells(sheet, strings_.strings);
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
    std::int64_t unpacked_ = 0;
    Relations relations_;
    SharedStrings strings_;
};

} // namespace

Result<std::vector<Sheet>> readXlsxSheets(const QString& path) {
    return Archive(path).sheets();
}

} // namespace rackwright
