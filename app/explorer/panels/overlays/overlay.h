// What is drawn over the picture itself: the zoom box, the grid, c, marks, the orbit and captions.
#pragma once

#include "app/explorer/control/grid.h"
#include "app/explorer/control/session.h"
#include "app/explorer/panels/overlays/marks.h"
#include "app/explorer/panels/overlays/orbit_overlay.h"
#include "app/explorer/services/jobs.h"
#include "render/navigate/point_orbit.h"

namespace escapade::ui {

class Overlay {
 public:
  void draw(Session& session);

 private:
  struct CachedGrid {
    View view;
    double half_width = 0;
    Grid grid;
  };

  void draw_grid(const Session& session, SetKind set);

  std::array<CachedGrid, 2> grids_;  ///< By SetKind.
  OrbitOverlay orbit_;
  Marks marks_;
};

}  // namespace escapade::ui
