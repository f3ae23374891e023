// The small picture in the sidebar: the map of c, the preview of a Julia set, or a morphing so far.
#pragma once

#include "app/explorer/display/canvas.h"
#include "app/explorer/panels/widgets.h"
#include "app/explorer/services/jobs.h"
#include "render/navigate/point_orbit.h"

namespace escapade::ui {

struct InsetPicture {
  const Canvas& canvas;
  Route main_route;
};

ImVec2 inset_extent();
/// What it should show. None while it is not in sight.
std::optional<Request> inset_request(const Session& session);
/// At the cursor, which does not move. Gives its corner.
ImVec2 draw_inset_picture(const InsetPicture& picture);

class Inset {
 public:
  /// With two lines below it on the Julia set of its c.
  void draw(Session& session, const InsetPicture& picture);

 private:
  void draw_map(Session& session, const InsetPicture& picture);
  void interact(Session& session, Cursor cursor, Cursor marker);
  void draw_fate(const Session& session);

  Inquiry<Scene, PointOrbit> fate_{Seconds(0.1)};
  KeptHome home_;
  bool holds_marker_ = false;
};

}  // namespace escapade::ui
