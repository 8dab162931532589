#include "core/files/encodings.h"

#include <QStringDecoder>
#include <QStringEncoder>

// On Windows Qt knows only the encodings of Unicode, and the system has the others as numbered code pages.
#ifdef _WIN32
#include <QRegularExpression>
#include <qt_windows.h>
#endif

namespace rackwright {

#ifdef _WIN32
namespace {

std::optional<UINT> codePageOf(const QByteArray& encoding) {
    // Wine has only the older part of GB 18030.
    static const std::initializer_list<std::pair<const char*, UINT>> named{
        {"shiftjis", 932}, {"gb18030", 54936},   {"gb18030", 936},       {"gbk", 936},
        {"gb2312", 936},   {"euckr", 949},       {"uhc", 949},           {"big5", 950},
        {"eucjp", 20932},  {"tis620", 874},      {"iso885911", 874},     {"koi8r", 20866},
        {"koi8u", 21866},  {"macintosh", 10000}, {"maccyrillic", 10007}, {"maccentraleurope", 10029}};
    const QString name = QString(encoding).toLower().remove('-').remove('_');
    for (const auto& [known, page] : named) {
        if (name == known && IsValidCodePage(page) != 0) {
            return page;
        }
    }
    constexpr UINT beforeIso8859 = 28590;
    const QRegularExpressionMatch numbered = QRegularExpression(R"(^(windows|cp|ibm|iso8859)(\d+)$)").match(name);
    const UINT page = numbered.captured(2).toUInt() + (numbered.captured(1) == "iso8859" ? beforeIso8859 : 0);
    return numbered.hasMatch() && IsValidCodePage(page) != 0 ? std::optional(page) : std::nullopt;
}

} // namespace
#endif

std::optional<QString> decodedAs(const QByteArray& encoding, const QByteArray& bytes) {
    if (QStringDecoder decoder(encoding.constData()); !encoding.isEmpty() && decoder.isValid()) {
        return QString(decoder(bytes));
    }
#ifdef _WIN32
    if (const std::optional<UINT> page = codePageOf(encoding)) {
        const auto size = static_cast<int>(bytes.size());
        std::wstring text(static_cast<std::size_t>(size), 0);
        return QString::fromWCharArray(text.data(),
                                       MultiByteToWideChar(*page, 0, bytes.data(), size, text.data(), size));
    }
#endif
    return std::nullopt;
}

std::optional<QByteArray> encodedAs(const QByteArray& encoding, const QString& text) {
    if (QStringEncoder encoder(encoding.constData()); encoder.isValid()) {
        return QByteArray(encoder(text));
    }
#ifdef _WIN32
    if (const std::optional<UINT> page = codePageOf(encoding)) {
        const auto size = static_cast<int>(text.size());
        QByteArray bytes(4 * size, 0);
        bytes.resize(
            WideCharToMultiByte(*page, 0, text.toStdWString().data(), size, bytes.data(), 4 * size, nullptr, nullptr));
        return bytes;
    }
#endif
    return std::nullopt;
}

} // namespace rackwright
