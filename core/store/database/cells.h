#pragma once

#include "core/base/ids.h"
#include "core/base/names.h"
#include "core/base/units.h"

#include <QVariant>

#include <concepts>
#include <optional>
#include <string_view>

// Values as a table holds them: quantities in their base unit, choices by their key, and what is unknown as null.
namespace rackwright::sqlite {

inline QVariant cell(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QVariant cell(double figure) {
    return figure;
}

QVariant cell(std::integral auto number) {
    return static_cast<qlonglong>(number);
}

template <class Thing>
QVariant cell(Id<Thing> id) {
    return cell(id.value);
}

template <class Dimension, class Number>
QVariant cell(Quantity<Dimension, Number> amount) {
    return cell(amount.base);
}

template <class Enum>
    requires std::is_enum_v<Enum>
QVariant cell(Enum value) {
    return cell(keyOf(value));
}

template <class T>
QVariant cell(const std::optional<T>& value) {
    return value ? cell(*value) : QVariant();
}

template <class... Values>
QVariantList cells(const Values&... values) {
    return {cell(values)...};
}

inline QVariantList blobCell(const std::string& bytes) {
    return {QByteArray::fromStdString(bytes)};
}

} // namespace rackwright::sqlite
