#pragma once

#include <QString>

class QObject;

// The trade's terms, explained on hover. docs/glossary.md holds them.

namespace rackwright {

/// A line for each term in the text; empty if it has none.
QString termsIn(const QString& text);

/// The text, and then those lines.
QString withTermsExplained(const QString& text);

/// From now until `owner` goes, labels, buttons and lists of choices explain their terms under the pointer.
void explainTermsOnHover(QObject* owner);

} // namespace rackwright
