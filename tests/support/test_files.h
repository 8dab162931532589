#pragma once

#include "core/base/result.h"

#include <QString>
#include <QTemporaryDir>
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace rackwright::test {

/// A path in the checkout.
QString sourcePath(const QString& relative);

/// A path in the reference material, which is not part of the checkout. See SKIP_WITHOUT_SHARED.
QString sharedPath(const QString& relative);
bool hasShared();

std::string contentsOf(const QString& path);

/// A folder that lasts as long as a test.
class Scratch {
public:
    QString path(const QString& name) const { return folder_.filePath(name); }
    /// Writes a file and returns its path.
    QString write(const QString& name, std::string_view contents) const;

private:
    QTemporaryDir folder_;
};

/// The result's value; a refusal fails the test with its message.
template <class T>
T must(Result<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().message);
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

/// The refusal's message, or "accepted".
template <class T>
std::string refusal(const Result<T>& result) {
    return result ? "accepted" : result.error().message;
}

} // namespace rackwright::test

#define SKIP_WITHOUT_SHARED()                                                                                          \
    if (!rackwright::test::hasShared())                                                                                \
    GTEST_SKIP() << "the reference material in ../shared is not here"
