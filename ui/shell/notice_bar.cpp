#include "ui/shell/notice_bar.h"

#include "ui/widgets/controls.h"

#include <QDateTime>
#include <QLocale>

namespace rackwright {

NoticeBar::NoticeBar() : row_(makeRow(this, 10)) {
    setObjectName("notice");
    setAttribute(Qt::WA_StyledBackground);
    hide();
}

void NoticeBar::say(const QString& message, const std::vector<Offer>& offers) {
    clearLayout(row_);
    row_->addWidget(makeParagraph(qs(withSign(Tone::Warn, message.toStdString()))), 1);
    for (const Offer& offer : offers) {
        const ButtonRole role = &offer == offers.data() ? ButtonRole::Primary : ButtonRole::Plain;
        row_->addWidget(makeButton(offer.text, role, offer.action));
    }
    setAccessibleName(message);
    show();
}

QString NoticeBar::momentText(const QDateTime& moment) {
    return QLocale().toString(moment, "d MMMM yyyy, HH:mm");
}

} // namespace rackwright
