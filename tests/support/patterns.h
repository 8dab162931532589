#pragma once

#include <QRegularExpression>
#include <gmock/gmock.h>

#include <string>

namespace rackwright::test {

/// GoogleTest's own regular expressions have no classes or alternatives on Windows.
inline auto hasPattern(const char* pattern) {
    return testing::ResultOf(
        std::string("a match for ") + pattern,
        [expression = QRegularExpression(pattern, QRegularExpression::DotMatchesEverythingOption)](
            const std::string& text) { return QString::fromStdString(text).contains(expression); },
        true);
}

} // namespace rackwright::test
