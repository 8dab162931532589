#pragma once

#include <QString>

#include <optional>

namespace rackwright {

/// None if no encoding has that name.
std::optional<QString> decodedAs(const QByteArray& encoding, const QByteArray& bytes);
std::optional<QByteArray> encodedAs(const QByteArray& encoding, const QString& text);

} // namespace rackwright
