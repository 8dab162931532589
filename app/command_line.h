#pragma once

#include "app/verbs/verbs.h"

#include <variant>

namespace rackwright {

struct Invocation {
    Result<verbs::ExitStatus> (*verb)(const verbs::Arguments&) = nullptr;
    verbs::Arguments arguments;
    bool verbose = false;
};

/// What to run; or the status to exit with, once help or a mistake in the usage has been printed.
std::variant<Invocation, verbs::ExitStatus> parseCommandLine(int argc, char** argv);

} // namespace rackwright
