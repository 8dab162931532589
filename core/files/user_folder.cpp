#include "core/files/user_folder.h"

#include <QDir>
#include <QStandardPaths>

namespace rackwright {

QString userFile(const QString& name) {
    const QString chosen = qEnvironmentVariable("RACKWRIGHT_DATA");
    const QString usual = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/rackwright";
    return QDir(chosen.isEmpty() ? usual : chosen).absoluteFilePath(name);
}

} // namespace rackwright
