// Joins the two front ends, neither of which knows the other: the command line's flags open the window.
#pragma once

#include "app/cli/arguments.h"
#include "app/explorer/launch.h"

namespace escapade {

/// Throws InputError.
Launch launch_from(const Arguments& arguments);

}  // namespace escapade
