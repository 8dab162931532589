#include "core/io/plan/paperwork_records.h"

#include "core/planner/paperwork_edits.h"

namespace rackwright {
namespace {

constexpr NumberRule flagRule{.most = 1, .whole = true};

QVariant cell(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace

void writePaperwork(const sqlite::Database& database, const Paperwork& paperwork) {
    database.run("CREATE TABLE paperwork (logo BLOB, colour TEXT, contact TEXT, imperial INTEGER, expires TEXT)");
    database.run(
        "CREATE TABLE answer (item TEXT UNIQUE, status TEXT, evidence TEXT, owner TEXT, due TEXT, wording TEXT)");
    database.run("CREATE TABLE proposal_text (section TEXT UNIQUE, text TEXT)");
    database.run("CREATE TABLE proposal_section (section TEXT UNIQUE, printed INTEGER)");
    const Brand& brand = paperwork.brand;
    sqlite::Inserter(database, "paperwork")
        .add({QByteArray::fromStdString(brand.logo), cell(brand.colour), cell(brand.contact),
              paperwork.imperial ? 1 : 0, cell(paperwork.expires)});
    sqlite::Inserter answers(database, "answer");
    for (const auto& [id, answer] : paperwork.answers) {
        answers.add({cell(id), cell(keyOf(answer.status)), cell(answer.evidence), cell(answer.owner), cell(answer.due),
                     cell(answer.item)});
    }
    sqlite::Inserter texts(database, "proposal_text");
    for (const auto& [section, text] : paperwork.texts) {
        texts.add({cell(section), cell(text)});
    }
    sqlite::Inserter sections(database, "proposal_section");
    for (const auto& [section, printed] : paperwork.sections) {
        sections.add({cell(section), printed ? 1 : 0});
    }
}

Paperwork readPaperwork(const sqlite::Database& database) {
    Paperwork paperwork;
    for (sqlite::Rows row(database, "paperwork"); row.next();) {
        paperwork.brand = {row.accept("logo", checkLogo(row.bytes("logo")).map([&] { return row.bytes("logo"); })),
                           row.accept("colour", parseColour(row.text("colour"))), row.text("contact")};
        paperwork.imperial = row.whole("imperial", flagRule) == 1;
        paperwork.expires = row.accept("expires", parseDay(row.text("expires")));
    }
    for (sqlite::Rows row(database, "answer"); row.next();) {
        paperwork.answers[row.text("item")] = {row.choice<AnswerStatus>("status"), row.text("evidence"),
                                               row.text("owner"), row.accept("due", parseDay(row.text("due"))),
                                               row.text("wording")};
    }
    for (sqlite::Rows row(database, "proposal_text"); row.next();) {
        paperwork.texts[row.text("section")] = row.text("text");
    }
    for (sqlite::Rows row(database, "proposal_section"); row.next();) {
        paperwork.sections[row.text("section")] = row.whole("printed", flagRule) == 1;
    }
    return paperwork;
}

} // namespace rackwright
