#pragma once

#include "core/model/base/result.h"

#include <QString>

#include <cstdint>
#include <string>

namespace rackwright {

/// A text file as UTF-8 with "\n" line ends, whether it was saved as UTF-8, UTF-16, UTF-32, Windows-1252
/// or a Chinese, Japanese, Korean or Cyrillic code page.
/// A binary file, or one over `mostBytes`, is refused. Errors name the file.
Result<std::string> readTextFile(const QString& path, std::int64_t mostBytes);

struct DecodedText {
    std::string text;
    std::string encoding;
};

/// The same with the name of its encoding. Errors do not name the file.
Result<DecodedText> readDecodedFile(const QString& path, std::int64_t mostBytes);

/// With "\n" for each "\r\n" and each "\r".
std::string withPlainLineEnds(std::string text);

} // namespace rackwright
