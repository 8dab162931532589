#pragma once

#include "core/base/result.h"

#include <QString>

#include <cstdint>
#include <string>

namespace rackwright {

/// A text file as UTF-8 with "\n" line ends, whatever its encoding.
/// A binary file, or one over `mostBytes`, is refused. Errors name the file.
Result<std::string> readTextFile(const QString& path, std::int64_t mostBytes);

struct DecodedText {
    std::string text;
    std::string encoding;
    /// Another that may be right, where the text has too few letters to show which.
    std::string otherEncoding;
};

/// The same with the name of its encoding, which the user may give. Errors do not name the file.
Result<DecodedText> readDecodedFile(const QString& path, std::int64_t mostBytes, const std::string& encoding = {});

/// With "\n" for each "\r\n" and each "\r".
std::string withPlainLineEnds(std::string text);

} // namespace rackwright
