#pragma once

#include "ui/widgets/appearance.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <functional>

class QComboBox;
class QKeyEvent;
class QScrollArea;
class QTableView;

// Qt's own widgets, dressed by the style sheet. Each is owned by the layout that it is added to.
namespace rackwright {

enum class TextRole { Display, Title, Heading, Section, Body, Muted, Caption, Problem, Badge };

/// Its text is always plain, never markup. A Section is set in capitals.
QLabel* makeLabel(const QString& text, TextRole role = TextRole::Body);
/// The same, wrapping over lines.
QLabel* makeParagraph(const QString& text, TextRole role = TextRole::Body);

enum class ButtonRole { Plain, Primary, Link, Menu, Tile, Page, Brand, Tab };

QPushButton* makeButton(const QString& text, ButtonRole role, const std::function<void()>& action = {});

/// Users' text for a button or a menu, where "&" would otherwise mark a shortcut.
QString withoutMnemonic(QString text);

/// It shortens a choice that is too long for it, and leaves the wheel to the panel that it is in.
QComboBox* makeChoiceBox(const QString& name, QWidget* parent = nullptr);

enum class Surface { Clear, Canvas, Panel, Card, Sidebar, Tip };
enum class Edge { None, Left, Right, Top, Bottom };

/// Gives a widget its background, and a dividing line along one edge.
void dress(QWidget* widget, Surface surface, Edge edge = Edge::None);

/// A layout with these margins and spacing, set on `owner` if there is one.
QVBoxLayout* makeColumn(QWidget* owner = nullptr, int margin = 0, int spacing = 8);
QHBoxLayout* makeRow(QWidget* owner = nullptr, int margin = 0, int spacing = 8);

/// Adds a card to `parent`, headed by `title` unless that is empty, and returns the column inside it.
QVBoxLayout* addCard(QBoxLayout* parent, const QString& title, int stretch = 0);

/// Scrolls `content` up and down only.
QScrollArea* makeScroller(QWidget* content);

/// Whole rows, no grid and no editing; a cell with a `toneRole` is a pill.
void dressTable(QTableView* table, int rowHeight);

/// Ctrl+D; and that or any other key that a table of editable cells keeps to itself.
bool isFillDown(const QKeyEvent& key);
bool isCellKey(const QKeyEvent& key);

/// Removes everything from a layout. The widgets are hidden now, and deleted once their signals have returned.
void clearLayout(QLayout* layout);

/// What a page shows when it has no data: a line, what to do next, and buttons to do it.
QWidget* makeEmptyState(const QString& title, const QString& advice, const QList<QPushButton*>& buttons);

} // namespace rackwright
