// The map of c, or the preview of a Julia set.
#pragma once

#include "app/explorer/control/session.h"
#include "app/explorer/display/canvas.h"
#include "app/explorer/services/jobs.h"
#include "render/navigate/point_orbit.h"

namespace escapade::ui {

class Inset {
 public:
  void draw(Session& session, const Canvas& canvas, Route main_route);
  /// Only the note on c, for where the Julia set is in full view.
  void draw_caption(const Session& session);
  /// The room that it takes from the right, if it is shown.
  [[nodiscard]] static float width();
  /// Of its picture, in pixels; empty while it is not shown.
  [[nodiscard]] static Size size(const Session& session);
  void hide() { fate_.drop(); }

 private:
  void interact(Session& session, Cursor cursor, Cursor marker);
  void draw_fate(const Scene& scene, const Point& c);

  Inquiry<Scene, PointOrbit> fate_{Seconds(0.1)};
  KeptHome home_;
  bool holds_marker_ = false;
};

}  // namespace escapade::ui
