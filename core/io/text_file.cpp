#include "core/io/text_file.h"

#include "core/model/base/format.h"

#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>
#include <uchardet.h>

#include <algorithm>
#include <memory>

namespace rackwright {
namespace {

/// Windows-1252 is Latin-1 except for the 32 codes from 0x80.
QString fromWindows1252(const QByteArray& raw) {
    static const QString upper = QStringLiteral("€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ");
    QString text = QString::fromLatin1(raw);
    for (QChar& letter : text) {
        if (letter.unicode() >= 0x80 && letter.unicode() < 0xA0) {
            letter = upper[letter.unicode() - 0x80];
        }
    }
    return text;
}

/// The code page of text that is not Unicode. A detector cannot tell Western ones apart in a short file, nor be sure of
/// Chinese, whose common characters are pairs of high bytes.
QByteArray codePageOf(const QByteArray& raw) {
    const QByteArray sample = raw.left(1 << 18);
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), sample.data(), static_cast<std::size_t>(sample.size()));
    uchardet_data_end(detector.get());
    const QByteArray guess = uchardet_get_charset(detector.get());
    int paired = 0;
    int single = 0;
    for (qsizetype at = 0; at < raw.size(); ++at) {
        if (static_cast<unsigned char>(raw[at]) >= 0x80) {
            const bool pair = at + 1 < raw.size() && static_cast<unsigned char>(raw[at + 1]) >= 0x80;
            ++(pair ? paired : single);
            at += pair ? 1 : 0;
        }
    }
    static const QByteArrayList trusted{"GB18030", "BIG5", "SHIFT_JIS", "UHC", "WINDOWS-1251"};
    if (paired >= 2 && paired * 2 > single && trusted.contains(guess)) {
        return guess == "UHC" ? "windows-949" : guess;
    }
    return paired >= 2 && paired > single * 9 ? "GB18030" : "";
}

std::pair<QString, std::string> decoded(const QByteArray& raw) {
    QStringConverter::Encoding encoding = QStringConverter::Utf8;
    if (const auto marked = QStringConverter::encodingForData(raw)) {
        encoding = *marked;
    } else if (raw.size() >= 4 && raw[0] != 0 && raw[1] == 0 && raw[2] != 0 && raw[3] == 0) {
        encoding = QStringConverter::Utf16LE;
    } else if (raw.size() >= 4 && raw[0] == 0 && raw[1] != 0 && raw[2] == 0 && raw[3] != 0) {
        encoding = QStringConverter::Utf16BE;
    }
    QStringDecoder decoder(encoding, QStringConverter::Flag::Stateless);
    const QString text = decoder(raw);
    if (!decoder.hasError() || encoding != QStringConverter::Utf8 || raw.startsWith("\xEF\xBB\xBF")) {
        return {text, decoder.name()};
    }
    const QByteArray codePage = codePageOf(raw);
    if (QStringDecoder other(codePage.constData()); !codePage.isEmpty() && other.isValid()) {
        return {other(raw), codePage.toStdString()};
    }
    return {fromWindows1252(raw), "Windows-1252"};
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

Result<DecodedText> readDecodedFile(const QString& path, std::int64_t mostBytes) {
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
    auto [text, encoding] = decoded(std::exchange(raw, {}));
    if (text.contains(QChar(0))) {
        return fail("this is not a text file");
    }
    return DecodedText{withPlainLineEnds(std::exchange(text, {}).toStdString()), encoding};
}

} // namespace rackwright
