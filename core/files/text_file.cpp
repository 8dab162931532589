#include "core/files/text_file.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/files/encodings.h"

#include <QFile>
#include <QFileInfo>
#include <QStringConverter>
#include <uchardet.h>

#include <algorithm>
#include <memory>
#include <set>

namespace rackwright {
namespace {

bool isBeyondAscii(char byte) {
    return static_cast<unsigned char>(byte) >= 0x80;
}

/// What uchardet makes of the text from its first letter beyond ASCII. It does not judge a few letters, so a short
/// text is given to it again and again.
QByteArray detectedEncoding(const QByteArray& raw) {
    constexpr qsizetype enough = 1 << 16;
    const auto first = std::ranges::find_if(raw, isBeyondAscii);
    const QByteArray sample = raw.mid(raw.lastIndexOf('\n', first - raw.begin()) + 1, enough) + '\n';
    const QByteArray fed = sample.repeated(enough / 16 / sample.size() + 1);
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), fed.data(), static_cast<std::size_t>(fed.size()));
    uchardet_data_end(detector.get());
    return uchardet_get_charset(detector.get());
}

struct Guess {
    QByteArray likelier;
    QByteArray other;
};

/// A few accented letters fit several code pages. For Western text uchardet then names a Latin alphabet of ISO 8859
/// that no office program saves in.
Guess guessedEncoding(const QByteArray& raw) {
    constexpr std::size_t convincing = 5;
    const QByteArray detected = detectedEncoding(raw);
    std::set<char> letters;
    std::ranges::copy_if(raw, std::inserter(letters, letters.end()), isBeyondAscii);
    if (letters.size() >= convincing) {
        return {detected, {}};
    }
    static const QByteArrayList unusual{"ISO-8859-2",  "ISO-8859-3",  "ISO-8859-4",
                                        "ISO-8859-10", "ISO-8859-13", "ISO-8859-16"};
    return unusual.contains(detected) ? Guess{"windows-1252", detected} : Guess{detected, "windows-1252"};
}

Result<DecodedText> decoded(const QByteArray& raw, const std::string& named) {
    const auto firstLetter = static_cast<unsigned char>(raw.left(2).replace('\0', "").append('\0').front());
    const std::optional<QStringConverter::Encoding> marked = QStringConverter::encodingForData(raw, firstLetter);
    const bool guessed = named.empty() && !marked && !raw.isValidUtf8();
    const Guess guess = guessed ? guessedEncoding(raw) : Guess{};
    const QByteArray found =
        guessed ? guess.likelier
                : QByteArray(QStringConverter::nameForEncoding(marked.value_or(QStringConverter::Utf8)));
    const QByteArray name = named.empty() ? found : QByteArray::fromStdString(named);
    const std::optional<QString> text = decodedAs(name, raw);
    if (!text) {
        const char* const untold =
            raw.contains('\0') ? "this is not a text file" : "its encoding cannot be told; save it as UTF-8";
        return fail(named.empty() ? untold
                                  : inQuotes(named) + " is not the name of an encoding, as UTF-8 and Windows-1250 are");
    }
    if (text->contains(QChar(0))) {
        return fail("this is not a text file");
    }
    return DecodedText{withPlainLineEnds(text->toStdString()), name.toStdString(), guess.other.toStdString()};
}

} // namespace

Result<std::string> readTextFile(const QString& path, std::int64_t mostBytes) {
    return readDecodedFile(path, mostBytes)
        .map([](DecodedText file) { return std::move(file.text); })
        .map_error([&](const Error& error) { return error.at(path.toStdString()); });
}

std::string withPlainLineEnds(std::string text) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\r' || text[at + 1] != '\n') {
            text[kept++] = text[at] == '\r' ? '\n' : text[at];
        }
    }
    text.resize(kept);
    return text;
}

Result<DecodedText> readDecodedFile(const QString& path, std::int64_t mostBytes, const std::string& encoding) {
    QFile file(path);
    if (QFileInfo(path).isDir()) {
        return fail("this is a folder, not a file");
    }
    if (!file.open(QIODevice::ReadOnly)) {
        return fail("cannot be read: " + file.errorString().toStdString());
    }
    QByteArray raw;
    for (QByteArray part;
         file.size() <= mostBytes && raw.size() <= mostBytes && !(part = file.read(1 << 20)).isEmpty();) {
        raw += part;
    }
    if (file.size() > mostBytes || raw.size() > mostBytes) {
        return fail("the file is larger than the limit of " + formatBytes(bytes(static_cast<double>(mostBytes))));
    }
    return decoded(raw, encoding);
}

} // namespace rackwright
