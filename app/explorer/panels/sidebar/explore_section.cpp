#include "app/explorer/panels/sidebar/sections.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

bool draw_circle_radius(Session& session) {
  const Wide<double> radius = session.circle_radius().value_or(
      usual_circle_radius(session.controller.place().scene_of(SetKind::julia), session.controller.following()));
  const std::string format = "×%.2f (" + Decimal::significant(radius, 2).text() + ")";
  return slider(
      "Radius", session.circle_scale, {0.01, 10, format.c_str(), Taper::logarithmic},
      "Of the circle through c. At 1 it goes round 0, or in a zoomed view is small enough to keep the picture.");
}

void draw_explore_section(Session& session, Commands& commands) {
  Controller& controller = session.controller;
  Settings& settings = session.settings;
  button_row(commands, {{"Bookmark", Action::bookmark},
                        {"Key frame", Action::add_key},
                        {"Autopilot", Action::autopilot, true, controller.is_on_autopilot()}});
  button_row(commands, {{"Open", Action::open}, {"Copy", Action::copy}, {"Paste", Action::paste}});
  if (!session.keys.empty())
    checkbox("Show the key frames", session.shows_keys, "The strip of the film that you are making");
  ImGui::Separator();
  if (controller.scene().set == SetKind::mandelbrot) {
    button_row(commands, {{"Find a minibrot", Action::minibrot}, {"Un-skew", Action::unskew}});
    double percent = 100 * settings.minibrot_share;
    if (slider("Fly", percent, {0, 100, "%.0f%% of the way"},
               "How far to zoom towards the minibrot. Halfway, the pattern around it doubles."))
      settings.minibrot_share = percent / 100;
    if (!controller.layout().is_split()) return;
  }
  button_row(commands, {{controller.is_playing() ? "Pause###play" : "Animate c###play", Action::play, true,
                         controller.is_playing()},
                        {"Dive to 0", Action::dive}});
  bool changed = combo("Path", settings.path, std::array{"Circle", "Edge of the main body"}, "The way that c travels");
  changed = slider("One turn", settings.path_seconds, {5, 3600, "%.0f s", Taper::logarithmic},
                   "The time that c takes to come round") ||
            changed;
  if (settings.path == CPathKind::circle) changed = draw_circle_radius(session) || changed;
  if (changed && controller.is_playing()) session.animate_c();
  checkbox("Follow the structure as c moves", settings.follow_c,
           "Move a zoomed view along, so that its spirals change in place instead of sweeping away");
}

}  // namespace escapade::ui
