// Finds the small copies of the Mandelbrot set.
#pragma once

#include "render/platform/watcher.h"
#include "render/scene/scene.h"

namespace escapade {

struct Minibrot {
  Point nucleus;
  std::int64_t period = 0;
  /// The minibrot is about nucleus + size * (the Mandelbrot set). For other formulas it has no angle.
  Wide<double> size;
  Stretch stretch;  ///< In which it looks right.
};

/// The minibrot of lowest period that the search meets in the view; round bulbs do not count.
/// Throws InputError for a Julia scene, std::runtime_error if there is none, or Cancelled.
Minibrot find_minibrot(const Scene& scene, Size size, const Watcher& watcher = {});

/// The one of lowest period within `radius` view heights of `place`, if the search meets any.
std::optional<Minibrot> find_minibrot_within(double radius, ScreenOffset place, const Scene& scene,
                                             const Watcher& watcher);
/// As find_minibrot, but it looks close to `place` first, and then further and further from there.
Minibrot find_minibrot_near(ScreenOffset place, const Scene& scene, Size size, const Watcher& watcher = {});

/// The scene centred on the minibrot, `share` of the way from its own zoom to the one that frames it.
Scene framing(const Scene& scene, const Minibrot& minibrot, double share = 1);

}  // namespace escapade
