#include "tests/support/system_calls.h"

#include <QScopeGuard>

#ifdef _WIN32
#include <qt_windows.h>
// It needs the header above.
#include <psapi.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif

#include <csignal>
#include <system_error>

namespace rackwright::test {

#ifdef _WIN32
double peakMegabytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return static_cast<double>(counters.PeakWorkingSetSize) / 1e6;
}
#else
namespace {

void check(int status) {
    if (status != 0) {
        throw std::system_error(errno, std::generic_category());
    }
}

} // namespace

double peakMegabytes() {
    rusage usage{};
    check(getrusage(RUSAGE_SELF, &usage));
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

void withFileSizeLimit(std::uint64_t bytes, const std::function<void()>& work) {
    rlimit before{};
    check(getrlimit(RLIMIT_FSIZE, &before));
    const rlimit limited{bytes, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    const auto restore = qScopeGuard([&] {
        setrlimit(RLIMIT_FSIZE, &before);
        std::signal(SIGXFSZ, handler);
    });
    check(setrlimit(RLIMIT_FSIZE, &limited));
    work();
}

void withoutPrivileges(const std::function<void()>& work) {
    constexpr uid_t nobody = 65534;
    const uid_t user = geteuid();
    // Qt asks what the real user may do, and the system what the effective one may. The saved id allows the way back.
    const auto become = [user](uid_t other) { return setresuid(other, other, user); };
    const auto restore = qScopeGuard([&] { static_cast<void>(become(user)); });
    check(user == 0 ? become(nobody) : 0);
    work();
}
#endif

} // namespace rackwright::test
