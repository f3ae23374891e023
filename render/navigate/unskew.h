// Finds the stretch in which a sheared view looks right.
#pragma once

#include "render/platform/watcher.h"
#include "render/scene/scene.h"

namespace escapade {

/// The view with the stretch that makes the patterns around its centre round. That is none at all in a Julia set, or
/// for a formula without folds or flips.
View unskewed(const Scene& scene, const Watcher& watcher = {});

}  // namespace escapade
