#include "tests/support/programs.h"

#include <QCoreApplication>
#include <QProcess>
#include <QStandardPaths>
#include <zip.h>

namespace rackwright::test {

namespace {

Finished runIn(QProcessEnvironment environment, const QString& program, const QStringList& arguments,
               const std::string& input) {
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment.remove(name);
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    process.write(QByteArray::fromStdString(input));
    process.closeWriteChannel();
    const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace

Finished runProgram(const QString& program, const QStringList& arguments, const std::string& input) {
    return runIn(QProcessEnvironment::systemEnvironment(), program, arguments, input);
}

Finished runCli(const QStringList& arguments, const std::string& input, const QString& data) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    if (!data.isEmpty()) {
        environment.insert("RACKWRIGHT_DATA", data);
    }
    return runIn(environment, QCoreApplication::applicationDirPath() + "/rackwright-cli", arguments, input);
}

bool hasProgram(const QString& name) {
    return !QStandardPaths::findExecutable(name).isEmpty();
}

std::string unzipped(const QString& path, const QString& ending) {
    const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
        zip_open(path.toUtf8().constData(), ZIP_RDONLY, nullptr), zip_discard);
    if (!archive) {
        throw std::runtime_error("cannot unpack " + path.toStdString());
    }
    std::string contents;
    zip_stat_t facts{};
    for (zip_uint64_t index = 0; zip_stat_index(archive.get(), index, 0, &facts) == 0; ++index) {
        if (QString(facts.name).endsWith(ending)) {
            const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive.get(), index, 0),
                                                                          zip_fclose);
            contents.resize(contents.size() + facts.size);
            zip_fread(file.get(), contents.data() + contents.size() - facts.size, facts.size);
        }
    }
    return contents;
}

std::string textOfPdf(const QString& path) {
    return QString::fromStdString(runProgram("pdftotext", {"-raw", path, "-"}).out).simplified().toStdString();
}

} // namespace rackwright::test
