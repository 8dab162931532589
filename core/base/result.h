#pragma once

#include <tl/expected.hpp>

#include <string>
#include <string_view>
#include <utility>

namespace rackwright {

/// Why something was refused, in words for the user.
struct Error {
    /// For the few refusals that a caller treats differently.
    enum class Cause { Other, Cancelled, ColumnsUnknown };

    std::string message;
    Cause cause = Cause::Other;

    /// The same error with the file, line or key that it concerns put in front.
    Error at(std::string_view place) const { return {std::string(place) + ": " + message, cause}; }
};

template <class T>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(Error error) {
    return tl::unexpected<Error>(std::move(error));
}

inline tl::unexpected<Error> fail(std::string message) {
    return fail(Error{std::move(message)});
}

} // namespace rackwright
