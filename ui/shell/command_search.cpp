#include "ui/shell/command_search.h"

#include "core/plan/name_search.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QRegularExpression>
#include <QStyledItemDelegate>

namespace rackwright {
namespace {

constexpr int rowHeight = 30;
constexpr int noteRole = Qt::UserRole;

class ResultDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {1, rowHeight};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, theme().colour(Ink::AccentSoft));
        }
        const QRect line = option.rect.adjusted(8, 0, -8, 0);
        const QString note =
            option.fontMetrics.elidedText(index.data(noteRole).toString(), Qt::ElideRight, line.width() * 3 / 5);
        painter->setPen(theme().colour(Ink::Muted));
        painter->drawText(line, Qt::AlignRight | Qt::AlignVCenter, note);
        painter->setPen(theme().colour(Ink::Text));
        painter->drawText(
            line, Qt::AlignVCenter,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight,
                                          line.width() - option.fontMetrics.horizontalAdvance(note) - 12));
    }
};

QString plainTextOf(const QAction& action) {
    static const QRegularExpression mnemonic("&(.)");
    return action.text().replace(mnemonic, "\\1");
}

} // namespace

CommandSearch::CommandSearch(Workspace& workspace, QWidget* parent)
    : QFrame(parent), workspace_(workspace), field_(new QLineEdit), list_(new QListWidget) {
    setObjectName("search");
    field_->setAccessibleName(tr("Search"));
    field_->installEventFilter(this);
    list_->setAccessibleName(tr("Search results"));
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setFocusProxy(field_);
    list_->setItemDelegate(new ResultDelegate(list_));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QVBoxLayout* column = makeColumn(this, 10, 6);
    column->addWidget(field_);
    column->addWidget(list_);
    connect(field_, &QLineEdit::textEdited, this, &CommandSearch::search);
    connect(list_, &QListWidget::clicked, this, [this] { finish(true); });
    hide();
}

void CommandSearch::open(const QList<QAction*>& actions, bool floorInView) {
    focusBefore_ = isVisible() ? focusBefore_.data() : QApplication::focusWidget();
    floorInView_ = floorInView;
    commands_.clear();
    gather(actions, {});
    field_->clear();
    field_->setPlaceholderText(actions.isEmpty() ? tr("The name of a rack, a device or a unit of plant…")
                                                 : tr("A command, or the name of a rack or a device…"));
    search();
    raise();
    show();
    field_->setFocus();
}

void CommandSearch::gather(const QList<QAction*>& actions, const QString& menu) {
    for (QAction* action : actions) {
        if (action->menu() != nullptr) {
            // Some menus are filled only when they open.
            emit action->menu()->aboutToShow();
            gather(action->menu()->actions(), plainTextOf(*action) + " › ");
        } else if (!action->isSeparator() && action->isEnabled()) {
            commands_.emplace_back(menu + plainTextOf(*action), action);
        }
    }
}

void CommandSearch::addResult(const QString& text, const QString& note, std::function<void()> run) {
    (new QListWidgetItem(text.simplified(), list_))->setData(noteRole, note.simplified());
    results_.push_back(std::move(run));
}

void CommandSearch::addNamed(const std::string& query) {
    constexpr std::size_t most = 40;
    for (const NameMatch& match : findByName(workspace_.site(), query, most)) {
        addResult(qs(match.subject.name), qs(match.where), [this, subject = match.subject] {
            if (subject.device) {
                workspace_.selectDevice(*subject.device);
            } else {
                workspace_.selectRacks({}, subject.rack,
                                       subject.plant ? std::set<ThingId>{{subject.plant->value}} : std::set<ThingId>());
            }
            workspace_.showPage(subject.plant || (floorInView_ && !subject.device) ? PageId::Floor : PageId::Racks);
        });
    }
}

void CommandSearch::search() {
    constexpr int width = 580;
    constexpr int mostRows = 11;
    list_->clear();
    results_.clear();
    const QStringList words = field_->text().split(' ', Qt::SkipEmptyParts);
    for (const auto& [text, action] : commands_) {
        if (action && std::ranges::all_of(words, [&, all = text](const QString& word) {
                return all.contains(word, Qt::CaseInsensitive);
            })) {
            addResult(text, action->shortcut().toString(QKeySequence::NativeText), [command = action] {
                if (command) {
                    command->trigger();
                }
            });
        }
    }
    addNamed(field_->text().toStdString());
    if (results_.empty() && !words.isEmpty()) {
        addResult(tr("Nothing matches"), {}, [] {});
    }
    list_->setCurrentRow(0);
    list_->setVisible(list_->count() > 0);
    list_->setFixedHeight(rowHeight * std::min(list_->count(), mostRows));
    layout()->activate();
    setGeometry((parentWidget()->width() - width) / 2, 66, width, layout()->sizeHint().height());
}

void CommandSearch::finish(bool runCurrent) {
    const std::function<void()> run =
        runCurrent && list_->currentRow() >= 0 ? results_.at(static_cast<std::size_t>(list_->currentRow())) : nullptr;
    if (focusBefore_) {
        focusBefore_->setFocus();
    }
    hide();
    if (run) {
        run();
    }
}

bool CommandSearch::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
        hide();
    }
    switch (event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0) {
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown: QCoreApplication::sendEvent(list_, event); return true;
    case Qt::Key_Return:
    case Qt::Key_Enter: finish(true); return true;
    case Qt::Key_Escape: finish(false); return true;
    default: return QFrame::eventFilter(watched, event);
    }
}

} // namespace rackwright
