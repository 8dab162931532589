#pragma once

#include <cstdint>
#include <functional>

// The only calls that the tests and benchmarks make to the operating system.
namespace rackwright::test {

/// The most memory that this process has held.
double peakMegabytes();

#ifndef _WIN32
/// Runs `work` as on a disk where no file can grow past that size.
void withFileSizeLimit(std::uint64_t bytes, const std::function<void()>& work);

/// Runs `work` as a user whom permissions bind, which they do not for root.
void withoutPrivileges(const std::function<void()>& work);
#endif

} // namespace rackwright::test
