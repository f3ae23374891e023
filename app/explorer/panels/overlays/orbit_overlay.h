// An orbit, drawn as a pupil would on paper: numbered points, and the circle |z| = 2 that decides their fate.
#pragma once

#include "app/explorer/control/session.h"
#include "app/explorer/services/jobs.h"
#include "render/navigate/point_orbit.h"

namespace escapade::ui {

class OrbitOverlay {
 public:
  void draw(Session& session);

 private:
  Inquiry<std::pair<Scene, Point>, PointOrbit> orbit_;
  std::array<KeptHome, 2> homes_;  ///< By SetKind.
};

}  // namespace escapade::ui
