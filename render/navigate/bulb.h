// Tells a bulb, which grows on a body of a shorter period, from a minibrot, which stands alone.
#pragma once

#include "render/navigate/minibrot.h"
#include "render/platform/watcher.h"

namespace escapade {

/// Whether the set has a body just beside this nucleus whose period divides its own.
bool is_bulb(const FoldedPower& formula, const Minibrot& candidate, const std::stop_token& stop);

}  // namespace escapade
