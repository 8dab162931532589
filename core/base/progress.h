#pragma once

#include <functional>
#include <stop_token>
#include <string>

namespace rackwright {

/// The one way to follow long work, and to cancel it. What cancelled work returns is to be thrown away.
struct Progress {
    std::stop_token stop;
    std::function<void(double share)> listener;

    bool cancelled() const { return stop.stop_requested(); }
    /// Reports the share that is done, and says whether to go on.
    bool operator()(double share) const {
        if (listener) {
            listener(share);
        }
        return !cancelled();
    }
};

/// Is told, a sentence at a time, what the user should know of a file that was read.
using Warn = std::function<void(const std::string&)>;

} // namespace rackwright
