#include "ui/widgets/controls.h"

#include "ui/widgets/indicators.h"
#include "ui/workspace/item_roles.h"

#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollArea>
#include <QStylePainter>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QTimer>
#include <QWheelEvent>

namespace rackwright {
namespace {

template <class Enum, std::size_t Count>
const char* styleName(Enum value, const std::array<const char*, Count>& names) {
    return names.at(static_cast<std::size_t>(value));
}

template <class Layout>
Layout* makeLayout(QWidget* owner, int margin, int spacing) {
    auto* layout = new Layout(owner);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    return layout;
}

class PillDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (const QVariant tone = index.data(toneRole); tone.isValid()) {
            paintPill(*painter, option.rect.adjusted(8, 0, -8, 0), static_cast<Tone>(tone.toInt()),
                      index.data().toString(), Qt::AlignLeft);
        }
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        const QStringList choices = index.data(choicesRole).toStringList();
        if (choices.isEmpty()) {
            return QStyledItemDelegate::createEditor(parent, option, index);
        }
        QComboBox* box = makeChoiceBox(index.model()->headerData(index.column(), Qt::Horizontal).toString(), parent);
        box->addItems(choices);
        box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 30);
        // A choice counts as soon as it is made, as if Enter had followed.
        connect(box, &QComboBox::activated, box,
                [box] { QCoreApplication::postEvent(box, new QKeyEvent(QEvent::KeyPress, Qt::Key_Return, {})); });
        QTimer::singleShot(0, box, [box] { box->showPopup(); });
        return box;
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.data(toneRole).isValid()) {
            option->text.clear();
        }
    }
};

class Button : public QPushButton {
public:
    using QPushButton::QPushButton;

protected:
    /// One that goes away in use must not pass the focus to a field, where the next key would edit the plan.
    bool focusNextPrevChild(bool next) override {
        if ((isVisible() && isEnabled()) || parentWidget() == nullptr) {
            return QPushButton::focusNextPrevChild(next);
        }
        parentWidget()->setFocus();
        return true;
    }
};

class ChoiceBox : public QComboBox {
public:
    using QComboBox::QComboBox;

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

    void paintEvent(QPaintEvent* /*event*/) override {
        QStylePainter painter(this);
        QStyleOptionComboBox option;
        initStyleOption(&option);
        const QRect field = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
        option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideRight, field.width());
        painter.setPen(palette().color(QPalette::Text));
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        painter.drawControl(QStyle::CE_ComboBoxLabel, option);
    }
};

} // namespace

QLabel* makeLabel(const QString& text, TextRole role) {
    static constexpr std::array names{"display", "title",   "heading", "section", "body",
                                      "muted",   "caption", "problem", "badge"};
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setIndent(0);
    label->setProperty("role", styleName(role, names));
    if (role == TextRole::Section) {
        QFont font = label->font();
        font.setCapitalization(QFont::AllUppercase);
        font.setLetterSpacing(QFont::AbsoluteSpacing, 0.5);
        label->setFont(font);
    }
    return label;
}

QLabel* makeParagraph(const QString& text, TextRole role) {
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    // Without this, one long word would widen the whole panel.
    label->setMinimumWidth(1);
    return label;
}

QPushButton* makeButton(const QString& text, ButtonRole role, const std::function<void()>& action) {
    static constexpr std::array names{"plain", "primary", "link", "menu", "tile", "page", "brand", "tab"};
    auto* button = new Button(withoutMnemonic(text));
    button->setProperty("role", styleName(role, names));
    button->setCursor(Qt::PointingHandCursor);
    button->setFocusPolicy(role == ButtonRole::Tab ? Qt::TabFocus : Qt::StrongFocus);
    button->setAutoDefault(true);
    if (action) {
        QObject::connect(button, &QPushButton::clicked, button, action);
    }
    return button;
}

QString withoutMnemonic(QString text) {
    return text.replace('&', "&&");
}

QComboBox* makeChoiceBox(const QString& name, QWidget* parent) {
    auto* box = new ChoiceBox(parent);
    box->setAccessibleName(name);
    // The default delegate ignores the style sheet.
    box->setItemDelegate(new QStyledItemDelegate(box));
    box->setFocusPolicy(Qt::StrongFocus);
    box->setMaxVisibleItems(18);
    return box;
}

void dress(QWidget* widget, Surface surface, Edge edge) {
    widget->setAttribute(Qt::WA_StyledBackground);
    widget->setProperty("surface",
                        styleName(surface, std::array{"clear", "canvas", "panel", "card", "sidebar", "tip"}));
    widget->setProperty("edge", styleName(edge, std::array{"none", "left", "right", "top", "bottom"}));
}

QVBoxLayout* makeColumn(QWidget* owner, int margin, int spacing) {
    return makeLayout<QVBoxLayout>(owner, margin, spacing);
}

QHBoxLayout* makeRow(QWidget* owner, int margin, int spacing) {
    return makeLayout<QHBoxLayout>(owner, margin, spacing);
}

QVBoxLayout* addCard(QBoxLayout* parent, const QString& title, int stretch) {
    auto* card = new QWidget;
    dress(card, Surface::Card);
    parent->addWidget(card, stretch);
    QVBoxLayout* column = makeColumn(card, 14);
    if (!title.isEmpty()) {
        column->addWidget(makeLabel(title, TextRole::Heading));
    }
    return column;
}

QScrollArea* makeScroller(QWidget* content) {
    auto* scroller = new QScrollArea;
    dress(content, Surface::Clear);
    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFocusPolicy(Qt::NoFocus);
    return scroller;
}

void dressTable(QTableView* table, int rowHeight) {
    table->setItemDelegate(new PillDelegate(table));
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->setTabKeyNavigation(false);
    table->setShowGrid(false);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(rowHeight);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
}

bool isFillDown(const QKeyEvent& key) {
    return key.key() == Qt::Key_D && key.modifiers() == Qt::ControlModifier;
}

bool isCellKey(const QKeyEvent& key) {
    return isFillDown(key) || key.matches(QKeySequence::Copy) || key.matches(QKeySequence::Paste) ||
           key.matches(QKeySequence::SelectAll) || key.key() == Qt::Key_F2;
}

void clearLayout(QLayout* layout) {
    while (QLayoutItem* item = layout->takeAt(0)) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        } else if (QLayout* inner = item->layout()) {
            clearLayout(inner);
        }
        delete item;
    }
}

QWidget* makeEmptyState(const QString& title, const QString& advice, const QList<QPushButton*>& buttons) {
    auto* state = new QWidget;
    QVBoxLayout* column = makeColumn(state, 40, 10);
    column->addStretch(2);
    for (QLabel* label : {makeParagraph(title, TextRole::Title), makeParagraph(advice, TextRole::Muted)}) {
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    QHBoxLayout* row = makeRow();
    row->addStretch();
    for (QPushButton* button : buttons) {
        row->addWidget(button);
    }
    row->addStretch();
    column->addSpacing(6);
    column->addLayout(row);
    column->addStretch(3);
    return state;
}

} // namespace rackwright
