#pragma once

#include <memory>
#include <utility>

namespace rackwright {

/// An immutable value that copies of a plan share. It is never null, and compares by value.
template <class T>
class Shared {
public:
    explicit Shared(T value = {}) : value_(std::make_shared<const T>(std::move(value))) {}

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }

    /// True when both are the very same object, which proves cheaply that nothing changed.
    bool sameAs(const Shared& other) const { return value_ == other.value_; }
    bool operator==(const Shared& other) const { return sameAs(other) || *value_ == *other.value_; }

private:
    std::shared_ptr<const T> value_;
};

} // namespace rackwright
