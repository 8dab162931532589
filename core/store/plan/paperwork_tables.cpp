#include "core/store/plan/paperwork_tables.h"

#include "core/plan/edits/paperwork_edits.h"
#include "core/store/database/cells.h"

namespace rackwright {

using sqlite::cells;

void writePaperwork(const sqlite::Database& database, const Paperwork& paperwork) {
    const Brand& brand = paperwork.brand;
    sqlite::Inserter(database, "paperwork")
        .add(sqlite::blobCell(brand.logo) + cells(brand.colour, brand.contact, paperwork.expires));
    sqlite::Inserter answers(database, "answer");
    for (const auto& [id, answer] : paperwork.answers) {
        answers.add(cells(id, answer.status, answer.evidence, answer.owner, answer.due, answer.item));
    }
    sqlite::Inserter texts(database, "proposal_text");
    for (const auto& [section, text] : paperwork.texts) {
        texts.add(cells(section, text));
    }
    sqlite::Inserter sections(database, "proposal_section");
    for (const auto& [section, printed] : paperwork.sections) {
        sections.add(cells(section, printed));
    }
}

Paperwork readPaperwork(const sqlite::Database& database) {
    Paperwork paperwork;
    for (sqlite::Rows row(database, "paperwork"); row.next();) {
        paperwork.brand = {row.accept("logo", checkLogo(row.bytes("logo")).map([&] { return row.bytes("logo"); })),
                           row.accept("colour", parseColour(row.text("colour"))), row.text("contact")};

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
        paperwork.sections[row.text("section")] = row.flag("printed");
    }
    return paperwork;
}

} // namespace rackwright
