// Which orbit a lesson draws, and where.
#pragma once

#include "app/explorer/control/controller.h"

namespace escapade {

struct ShownOrbit {
  /// Without a look. Unless its formula is typed, its bailout is the least radius past which no orbit returns, as
  /// textbooks have it.
  Scene scene;
  Point point;
  std::vector<SetKind> panes;
};

/// None if there is none, or its set is not on screen.
inline std::optional<ShownOrbit> shown_orbit(const Overlays& overlays, const Controller& controller) {
  SetKind set = overlays.orbit == OrbitOf::julia_point ? SetKind::julia : SetKind::mandelbrot;
  std::optional<Point> point;
  if (overlays.is_pinned()) point = overlays.pinned;
  if (overlays.orbit == OrbitOf::c) point = controller.scene().c;
  if (overlays.orbit == OrbitOf::cursor) {
    set = controller.pointed_set();
    point = controller.pointed_at();
  }
  std::vector<SetKind> panes = controller.shown_sets();
  if (overlays.orbit != OrbitOf::c) std::erase(panes, opposite(set));
  if (!point || panes.empty()) return std::nullopt;
  Scene scene = controller.place().scene_of(set);
  scene.look = {};
  if (scene.formula.is_power())
    scene.bailout = set == SetKind::julia ? std::max(2.0, std::sqrt(norm(scene.c.to_complex()))) : 2;
  return ShownOrbit{scene, *point, panes};
}

}  // namespace escapade
