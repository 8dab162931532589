#include "core/import/logo_file.h"

#include "core/plan/edits/paperwork_edits.h"

#include <QFile>

namespace rackwright {

Result<std::string> readLogo(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return fail(Error{"cannot be read: " + file.errorString().toStdString()}.at(path.toStdString()));
    }
    std::string bytes = file.read(mostLogoBytes + 1).toStdString();
    if (const Result<void> fits = checkLogo(bytes.empty() ? " " : bytes); !fits) {
        return fail(fits.error().at(path.toStdString()));
    }
    return bytes;
}

} // namespace rackwright
