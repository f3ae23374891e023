// The exact view, and how c moves.
#include "app/explorer/panels/sidebar/pages.h"
#include "render/scene/limits.h"

namespace escapade::ui {
namespace {

void draw_shape_of_view(Session& session, Commands& commands) {
  Scene scene = session.controller.scene();
  View& view = scene.view;
  slider("Rotation", view.rotate, 0, {-180, 180, "%.1f°", Taper::linear, 0, Bounds{-360, 360}}, "Turn the picture",
         "Ctrl with left drag");
  slider("Stretch", view.stretch.octaves, 0,
         {-4, 4, "%.2f", Taper::linear, 0, Bounds{-limits::stretch, limits::stretch}},
         "Stretch the view along an axis, in doublings");
  slider("Its axis", view.stretch.angle, 0, {-90, 90, "%.1f°"}, "The direction of the stretch in the plane");
  checkbox("Mirror", view.mirror, "Let the imaginary axis grow downwards, as some other programs do");
  if (view != session.controller.scene().view) session.controller.edit(scene);
  ImGui::SameLine(em(5.4F));
  action_button(commands, "Take out the skew", Action::unskew, -FLT_MIN);
}

void draw_path_of_c(Session& session) {
  Settings& settings = session.settings;
  bool changed = combo("Path", settings.path, std::array{"Circle", "Edge of the main body"}, "The way that c travels",
                       shortcut_text(Action::play));
  changed |= slider("One turn", settings.path_seconds, Settings().path_seconds, {5, 3600, "%.0f s", Taper::logarithmic},
                    "The time that c takes to come round");
  const Wide<double> radius = session.circle_radius().value_or(
      usual_circle_radius(session.controller.place().scene_of(SetKind::julia), session.controller.following()));
  const std::string format = "×%.2f (" + Decimal::significant(radius, 2).text() + ")";
  changed |= slider("Radius", session.circle_scale, 1, {0.01, 10, format.c_str(), Taper::logarithmic},
                    "Of the circle through c, here and in a video. At 1 it goes round 0, or in a zoomed view is small "
                    "enough to keep the picture.");
  if (changed && session.controller.is_playing()) session.animate_c();
  checkbox("Follow the structure", settings.follow_c,
           "Move a zoomed view along, so that its spirals change in place instead of sweeping away");
}

}  // namespace

void draw_place_page(Session& session, Commands& commands) {
  scene_field(session, commands, "Real", Field::re, "The centre's real part, with any number of digits");
  scene_field(session, commands, "Imaginary", Field::im, "The centre's imaginary part");
  scene_field(session, commands, "Zoom", Field::zoom, "The view is 4 / zoom high. From 1e-3 to 1e1000000.");
  draw_shape_of_view(session, commands);
  heading("When c moves");
  draw_path_of_c(session);
}

}  // namespace escapade::ui
