#include "app/explorer/control/session.h"

namespace escapade {

std::optional<Wide<double>> Session::circle_radius() const {
  if (circle_scale == 1) return std::nullopt;
  return usual_circle_radius(controller.place().scene_of(SetKind::julia), controller.following()) * wide(circle_scale);
}

Request Session::request(SetKind set) const {
  return {controller.place().scene_of(set), controller.layout().pane(set).surface.framebuffer,
          settings.samples == 0 ? usual_samples_ : settings.samples};
}

Scene Session::as_seen() const {
  Scene scene = controller.scene();
  scene.iterations = status().limit;
  if (!scene.look.levels) scene.look.levels = status().levels;
  return scene;
}

}  // namespace escapade
