#include "core/document/reports/report.h"
#include "tests/support/patterns.h"
#include "tests/support/plans.h"
#include "tests/support/programs.h"
#include "ui/render/docx.h"

#include <QBuffer>
#include <QFile>
#include <QXmlStreamReader>

namespace rackwright::test {
namespace {

using testing::HasSubstr;

class Formats : public testing::Test {
protected:
    Formats() {
        QImage logo(120, 40, QImage::Format_ARGB32);
        logo.fill(Qt::darkGreen);
        QBuffer png;
        logo.save(&png, "PNG");
        Plan plan = must(designed("hardware: [{type: dgx-h100, count: 2}]"));
        plan.project = {"<w:p>R&D</w:p> 北京\x01", "Client"};
        plan.paperwork = Shared(Paperwork{.brand = {png.data().toStdString(), "#0b6e4f"},
                                          .texts = {{"terms", terms}},
                                          .sections = {{"appendix", true}}});
        proposal = reportOf(Report::Proposal, plan, builtInCatalog(), {20'000});
    }

    std::string terms = [] {
        std::string text;
        for (int clause = 1; clause <= 900; ++clause) {
            text += "Clause " + std::to_string(clause) + " binds. ";
        }
        return text;
    }();
    Document proposal;
    Scratch scratch;
};

TEST_F(Formats, TheContentsAndTheBookmarksLeadToEachChaptersPage) {
    const QString path = scratch.path("proposal.pdf");
    must(writePdf(proposal, Paper::A4, path));
    const Pages pages = paginate(proposal, Paper::A4);
    const std::string outline = runProgram("pdftohtml", {"-xml", "-i", "-stdout", path}).out;
    ASSERT_GE(pages.links.size(), 5U);
    for (const PageLink& link : pages.links) {
        const Bookmark& mark = pages.bookmarks.at(link.bookmark);
        const QString page = QString::number(mark.page + 1);
        EXPECT_THAT(runProgram("pdftotext", {"-f", page, "-l", page, path, "-"}).out, HasSubstr(mark.heading.text));
        EXPECT_THAT(outline, HasSubstr("<item page=\"" + page.toStdString() + "\">" + mark.heading.text + "</item>"));
    }
    EXPECT_THAT(runProgram("pdfimages", {"-list", path}).out, hasPattern("image +120 +40"));
}

TEST_F(Formats, TextLongerThanAPageIsPrintedWhole) {
    must(writePdf(proposal, Paper::Letter, scratch.path("proposal.pdf")));
    const QString text = QString::fromStdString(textOfPdf(scratch.path("proposal.pdf")));
    EXPECT_EQ(text.count("binds."), 900);
}

TEST_F(Formats, WordsPartsAreWellFormedAndMarkupStaysText) {
    const QString path = scratch.path("proposal.docx");
    must(writeDocx(proposal, Paper::A4, path));
    QString words;
    for (const char* part : {"word/document.xml", "word/styles.xml", "word/header.xml", "word/footer.xml",
                             "word/_rels/document.xml.rels"}) {
        QXmlStreamReader reader(QByteArray::fromStdString(unzipped(path, part)));
        while (!reader.atEnd()) {
            words += reader.readNext() == QXmlStreamReader::Characters ? reader.text() : QStringView();
        }
        EXPECT_FALSE(reader.hasError()) << part << ": " << reader.errorString().toStdString();
    }
    EXPECT_THAT(words.toStdString(), testing::AllOf(HasSubstr("<w:p>R&D</w:p> 北京"), HasSubstr("Clause 900 binds."),
                                                    HasSubstr("Net total")));
}

TEST_F(Formats, ACancelledExportLeavesTheOldFile) {
    for (const char* name : {"old.pdf", "old.docx"}) {
        QFile file(scratch.write(name, "old"));
        std::stop_source stop;
        const Progress halfway{stop.get_token(), [&](double share) {
                                   if (share >= 0.5) {
                                       stop.request_stop();
                                   }
                               }};
        EXPECT_FALSE(
            (file.fileName().endsWith("pdf") ? writePdf : writeDocx)(proposal, Paper::A4, file.fileName(), halfway));
        ASSERT_TRUE(file.open(QIODevice::ReadOnly));
        EXPECT_EQ(file.readAll(), "old");
    }
}

} // namespace
} // namespace rackwright::test
