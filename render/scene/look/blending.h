// Looks between two others, for flights and films, and looks near one, to choose from.
#pragma once

#include "render/scene/look/look.h"

namespace escapade {

/// Whether they differ only in numbers and colours. Otherwise a film has to fade from one picture to the other.
bool can_blend(const Look& a, const Look& b);

/// `own`, with its numbers and colours taken that share of the way to the other's, wherever that has the like.
Look moved_towards(const Look& own, const Look& other, double share);

/// With the parts of whichever is nearer.
inline Look blend(const Look& from, const Look& to, double share) {
  return share < 0.5 ? moved_towards(from, to, share) : moved_towards(to, from, 1 - share);
}

/// A near neighbour, which needs the same channels. The same seed gives the same one.
Look varied(const Look& look, std::uint32_t seed);

}  // namespace escapade
