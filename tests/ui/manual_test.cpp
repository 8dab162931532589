#include "tests/ui/window_fixture.h"
#include "ui/shell/manual_view.h"
#include "ui/shell/manual_window.h"
#include "ui/shell/sidebar.h"

#include <QDir>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

namespace rackwright::test {
namespace {

class ManualTest : public WindowTest {
protected:
    /// Whether the manual has that picture or page, and that heading on it.
    bool holds(const QUrl& place) {
        if (!QFile::exists(":/manual" + place.path()) || !place.hasFragment()) {
            return QFile::exists(":/manual" + place.path());
        }
        view.showPlace(place.path().mid(1));
        return view.toHtml().contains("<a name=\"" + place.fragment() + "\"");
    }

    static QStringList pages() {
        QStringList all{"README.md", "CHANGELOG.md"};
        for (const QString& name : QDir(sourcePath("docs")).entryList({"*.md"})) {
            all.append("docs/" + name);
        }
        return all;
    }

    ManualView view;
};

TEST_F(ManualTest, F1OpensThePlaceForThePageInView) {
    showPage(PageId::Cooling);
    press("F1");
    const auto& shown = named<ManualView>("Manual");
    EXPECT_EQ(shown.page(), "docs/checks.md");
    EXPECT_EQ(named<QListWidget>("Contents").currentItem()->text(), "Checks");
    EXPECT_GT(shown.verticalScrollBar()->value(), 0);
    EXPECT_EQ(shown.cursorForPosition({40, 30}).block().text(), "Cooling");
}

TEST_F(ManualTest, SearchListsOnlyThePagesWithTheWords) {
    press("F1");
    const auto& contents = named<QListWidget>("Contents");
    EXPECT_EQ(contents.count(), pages().size());
    type("Search the manual", "traps");
    EXPECT_EQ(contents.count(), 1);
    EXPECT_EQ(named<ManualView>("Manual").textCursor().selectedText(), "Traps");
}

TEST_F(ManualTest, EveryPageOfTheWindowHasItsPlace) {
    for (const Sidebar::Entry& entry : Sidebar::entries()) {
        EXPECT_TRUE(holds(QUrl("/" + manualPlaceFor(entry.page)))) << entry.name.toStdString();
    }
}

TEST_F(ManualTest, EveryLinkAndPictureIsThere) {
    const QRegularExpression link(R"(\]\(([^):]+)\))");
    for (const QString& page : pages()) {
        for (const QRegularExpressionMatch& found : link.globalMatch(ManualView::sourceOf(page))) {
            EXPECT_TRUE(holds(QUrl("/" + page).resolved(QUrl(found.captured(1)))))
                << page.toStdString() << " links to " << found.captured(1).toStdString();
        }
    }
}

} // namespace
} // namespace rackwright::test
