#include "core/files/platform.h"

#include <cerrno>

#ifdef _WIN32
#include <QDir>
#include <fcntl.h>
#include <io.h>
#include <qt_windows.h>
#else
#include <QFile>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#endif

namespace rackwright {

#ifdef __MINGW32__
/// MinGW frees a thread's own variables before it destroys them. Qt keeps one for compiled regular expressions, and
/// would now and then crash as a thread ends. Qt reads this once, so it is set before anything else runs.
[[gnu::constructor(101)]] static void interpretRegularExpressions() {
    _putenv("QT_ENABLE_REGEXP_JIT=0");
}
#endif

std::error_code syncToDisk(int descriptor) {
#ifdef _WIN32
    // Qt opens a file by its Windows handle, and may have no descriptor for it.
    const bool synced = descriptor < 0 || _commit(descriptor) == 0;
#else
    // Some file systems cannot sync at all, which is no reason not to save on them.
    const bool synced = fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP || errno == ENOSYS;
#endif
    return synced ? std::error_code() : std::error_code(errno, std::generic_category());
}

void syncFolder([[maybe_unused]] const QString& folder) {
#ifndef _WIN32
    if (const int descriptor = open(QFile::encodeName(folder).constData(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
#endif
}

void copyGroup([[maybe_unused]] const QString& from, [[maybe_unused]] int descriptor) {
#ifndef _WIN32
    if (struct stat status{}; stat(QFile::encodeName(from).constData(), &status) == 0) {
        [[maybe_unused]] const int refused = fchown(descriptor, static_cast<uid_t>(-1), status.st_gid);
    }
#endif
}

bool isHeldOpen([[maybe_unused]] const QString& path) {
#ifdef _WIN32
    const std::wstring name = QDir::toNativeSeparators(path).toStdWString();
    // A virus scanner or the search index holds a new file for a moment.
    for (int attempt = 0; attempt < 10; ++attempt) {
        const HANDLE alone = CreateFileW(name.c_str(), DELETE, 0, nullptr, OPEN_EXISTING, 0, nullptr);
        if (alone != INVALID_HANDLE_VALUE) {
            CloseHandle(alone);
            return false;
        }
        if (GetLastError() != ERROR_SHARING_VIOLATION) {
            return false;
        }
        Sleep(100);
    }
    return true;
#else
    return false;
#endif
}

void useUtf8Streams() {
#ifdef _WIN32
    for (FILE* stream : {stdin, stdout, stderr}) {
        _setmode(_fileno(stream), _O_BINARY);
    }
    // The code page belongs to the console, which outlives the program.
    static const UINT before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(before); });
#endif
}

} // namespace rackwright
