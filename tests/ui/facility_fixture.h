#pragma once

#include "tests/ui/racks_fixture.h"

namespace rackwright::test {

/// The window at its welcome page, with the means to work the facility's pages.
class FacilityTest : public RacksPageTest {
protected:
    FacilityTest();

    /// What a view of blocks says, on one line.
    std::string textOf(const QString& view);
    /// The same, once work in the background has made it say `text`.
    std::string awaited(const QString& view, const std::string& text);
    /// The figures of one of the budget strip's meters.
    std::string meter(const QString& label);
    /// The first finding under a rule, or null.
    const Finding* finding(std::string_view rule) const;

    /// Runs the entry of a button's menu that starts with `entry`.
    void pick(const QString& button, const QString& entry);
    void clickFinding(std::string_view rule, int column);
    /// In the one-line diagram.
    void clickPart(const std::string& name, Qt::KeyboardModifiers keys = {});
    void clickCoolingUnit(std::size_t row);

    /// Puts away the passing message, which would cover part of a picture.
    void dismissMessage();
    /// Exports the document in view on the Documents page, and returns the text of the PDF.
    std::string exportedPdf();
};

} // namespace rackwright::test
