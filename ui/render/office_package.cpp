#include "ui/render/office_package.h"

#include "ui/render/qt_text.h"
#include "ui/render/scripts.h"

#include <QFile>
#include <QTemporaryDir>
#include <minizip/zip.h>

namespace rackwright::office {

QString escaped(const std::string& text) {
    return fitForXml(withDirectionMarks(qs(text))).toHtmlEscaped();
}

QByteArray contentTypesWith(const QString& overrides) {
    return (declaration +
            QString(
                "<Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'>"
                "<Default Extension='png' ContentType='image/png'/>"
                "<Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>") +
            overrides + "</Types>")
        .toUtf8();
}

QString contentType(const QString& part, const QString& kind) {
    return "<Override PartName='/" + part + "' ContentType='application/vnd.openxmlformats-officedocument." + kind +
           "+xml'/>";
}

QString relation(const QString& id, const QString& kind, const QString& target) {
    return "<Relationship Id='" + id + "' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/" +
           kind + "' Target='" + target + "'/>";
}

QByteArray relations(const QString& list) {
    return (declaration +
            ("<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>" + list) +
            "</Relationships>")
        .toUtf8();
}

Result<QByteArray> zipped(const Parts& parts) {
    const QTemporaryDir folder;
    QFile file(folder.filePath("document.zip"));
    zipFile zip =
        folder.isValid() ? zipOpen64(QFile::encodeName(file.fileName()).constData(), APPEND_STATUS_CREATE) : nullptr;
    bool written = zip != nullptr;
    for (const auto& [name, bytes] : parts) {
        const zip_fileinfo dated{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
        written = written &&
                  zipOpenNewFileInZip(zip, name.toUtf8().constData(), &dated, nullptr, 0, nullptr, 0, nullptr,
                                      Z_DEFLATED, Z_DEFAULT_COMPRESSION) == ZIP_OK &&
                  zipWriteInFileInZip(zip, bytes.constData(), static_cast<unsigned>(bytes.size())) == ZIP_OK &&
                  zipCloseFileInZip(zip) == ZIP_OK;
    }
    if (zip == nullptr || zipClose(zip, nullptr) != ZIP_OK || !written || !file.open(QIODevice::ReadOnly)) {
        return fail("the document could not be packed in the temporary folder, which may be full");
    }
    return file.readAll();
}

} // namespace rackwright::office
