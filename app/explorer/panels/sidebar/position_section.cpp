#include "app/explorer/panels/sidebar/sections.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

void draw_position_section(Session& session, Commands& commands) {
  scene_field(session, commands, "Real", Field::re, "The centre's real part, with any number of digits");
  scene_field(session, commands, "Imaginary", Field::im, "The centre's imaginary part");
  scene_field(session, commands, "Zoom", Field::zoom, "The view is 4 / zoom high. From 1e-3 to 1e100000.");
  scene_field(session, commands, "c real", Field::c_re, "The real part of c, with any number of digits");
  scene_field(session, commands, "c imag", Field::c_im, "The imaginary part of c");
  scene_field(session, commands, "Iterations", Field::iterations, "Up to 1e12, or auto");
  scene_field(session, commands, "Bailout", Field::bailout,
              "The radius past which a point has escaped. Large ones give smoother colour.");
  Scene scene = session.controller.scene();
  bool changed = slider("Rotation", scene.view.rotate, {-180, 180, "%.0f°"}, "Turn the picture", "Ctrl with left drag");
  changed = slider("Stretch", scene.view.stretch.octaves, {-12, 12, "%.2f"},
                   "Stretch the view along an axis, in doublings", "U takes out the skew") ||
            changed;
  changed =
      slider("Its axis", scene.view.stretch.angle, {-90, 90, "%.1f°"}, "The direction of the stretch in the plane") ||
      changed;
  changed = checkbox("Mirror", scene.view.mirror, "Let the imaginary axis grow downwards, as some other programs do") ||
            changed;
  if (changed) session.controller.edit(scene);
  ImGui::SameLine(em(5.4F));
  action_button(commands, "Whole set", Action::home, -FLT_MIN);
}

}  // namespace escapade::ui
