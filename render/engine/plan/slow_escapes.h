// Looks for areas of a folded formula's Julia set that escape late.
//
// Folds make areas of chaos, which never escape and are never proved interior. So the automatic limit stops once
// escapes have died down. But they also die down while an area drifts through a gate, and only following a few of its
// points for longer tells the two apart.
#pragma once

#include <cstdint>

#include "render/scene/scene.h"

namespace escapade {

/// The highest count among some points that are spread over the whole Julia set. It takes up to 30 ms.
std::int64_t slowest_escape(const FoldedPower& formula, Complex<double> c);

}  // namespace escapade
