#include "ui/widgets/glossary.h"

#include "ui/render/qt_text.h"
#include "ui/workspace/item_roles.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QFile>
#include <QHelpEvent>
#include <QLabel>
#include <QRegularExpression>
#include <QToolTip>

namespace rackwright {
namespace {

struct GlossaryEntry {
    QRegularExpression pattern;
    QString line;
};

const std::vector<GlossaryEntry>& glossary() {
    static const std::vector<GlossaryEntry> entries = [] {
        QFile page(":/manual/docs/glossary.md");
        const QString text =
            QString::fromUtf8(page.open(QIODevice::ReadOnly | QIODevice::Text) ? page.readAll() : QByteArray());
        std::vector<GlossaryEntry> all;
        for (const QRegularExpressionMatch& row :
             QRegularExpression(R"(^\| \*\*(.+)\*\* \| (.+) \|$)", QRegularExpression::MultilineOption)
                 .globalMatch(text)) {
            for (const QString& term : row.captured(1).split(", ")) {
                // An abbreviation counts only in its own case.
                const bool word = term.mid(1) == term.mid(1).toLower() && term.size() > 3;
                all.push_back(
                    {QRegularExpression(R"((?<![\p{L}\d]))" + QRegularExpression::escape(term) + R"(s?(?!\p{L}))",
                                        word ? QRegularExpression::CaseInsensitiveOption
                                             : QRegularExpression::NoPatternOption),
                     row.captured(1) + ": " + row.captured(2)});
            }
        }
        return all;
    }();
    return entries;
}

class HoverExplainer : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::ToolTip) {
            return false;
        }
        const bool worded =
            qobject_cast<QLabel*>(watched) != nullptr || qobject_cast<QAbstractButton*>(watched) != nullptr;
        const QString text = watched->property(worded ? "text" : "currentText").toString();
        const QString terms = termsIn(text);
        auto* widget = qobject_cast<QWidget*>(watched);
        if (terms.isEmpty() || widget == nullptr) {
            return false;
        }
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(),
                           (widget->toolTip().isEmpty() ? "" : "<p>" + widget->toolTip() + "</p>") + plainTip(terms),
                           widget);
        return true;
    }
};

} // namespace

QString termsIn(const QString& text) {
    constexpr int most = 5;
    QStringList lines;
    for (const GlossaryEntry& entry : glossary()) {
        if (lines.size() < most && !lines.contains(entry.line) && text.contains(entry.pattern)) {
            lines.append(entry.line);
        }
    }
    return lines.join("\n\n");
}

QString withTermsExplained(const QString& text) {
    return (text + "\n\n" + termsIn(text)).trimmed();
}

void explainTermsOnHover(QObject* owner) {
    qApp->installEventFilter(new HoverExplainer(owner));
}

} // namespace rackwright
