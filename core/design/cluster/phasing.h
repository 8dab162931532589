#pragma once

#include "core/plan/edits/draft.h"

// Private to this folder.
namespace rackwright {

/// Where the choices ask for a pilot: puts racks of accelerator systems into build phases in the order in which they
/// stand, each switch into the first phase that needs it, and everything else into the first. With no pilot, all is one
/// phase.
void assignPhases(Draft& draft);

} // namespace rackwright
