#pragma once

#include <cstdint>
#include <functional>

// The only calls of the tests and benchmarks that need Linux.
namespace rackwright::test {

/// The most memory that this process has held.
double peakMegabytes();

/// Runs `work` as on a disk where no file can grow past that size.
void withFileSizeLimit(std::uint64_t bytes, const std::function<void()>& work);

/// Runs `work` as a user whom permissions bind, which they do not for root.
void withoutPrivileges(const std::function<void()>& work);

} // namespace rackwright::test
