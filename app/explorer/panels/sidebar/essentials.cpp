// The top of the sidebar: set, c, iterations, palette and screenshot.
#include "app/explorer/panels/sidebar/sections.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

void draw_set_choice(const Session& session, Commands& commands) {
  const float width = share_of_row(2);
  for (const SetKind set : {SetKind::julia, SetKind::mandelbrot}) {
    const bool current = session.controller.scene().set == set;
    if (set == SetKind::mandelbrot) ImGui::SameLine();
    if (button(set == SetKind::julia ? "Julia" : "Mandelbrot", width, chosen_if(current)) && !current)
      commands.perform(Action::swap);
    tip(Action::swap);
  }
}

void draw_c_slider(Session& session, const char* words, Decimal Point::*part, ScreenOffset direction) {
  Controller& controller = session.controller;
  Point c = controller.c_goal();
  double value = (c.*part).to_double();
  const bool changed = slider(words, value, {-2, 2, "%.5f"}, "The constant that shapes the Julia set",
                              "Right drag on the picture; Shift is finer");
  // In a zoomed view one step of the slider would be far too much, so there it works like a right drag.
  if (controller.scene().set == SetKind::julia && controller.scene().view.log2_zoom() > 8) {
    const double move = ImGui::GetIO().MouseDelta.x / ImGui::GetIO().DisplaySize.y;
    if (ImGui::IsItemActive() && move != 0) controller.drag_c(scaled(direction, move));
  } else if (changed) {
    c.*part = Decimal::from_double(value);
    controller.set_c(c);
  }
}

void draw_iterations(Session& session) {
  Scene scene = session.controller.scene();
  auto limit = static_cast<double>(scene.iterations.value_or(session.status().limit));
  label("Iterations");
  ImGui::SetNextItemWidth(-em(3.4F));
  const bool slid = slider("##iterations", limit, {10, 1e9, "%.0f", Taper::logarithmic},
                           "How long a point is followed before it counts as inside", "PgUp and PgDn");
  ImGui::SameLine();
  const bool toggled = button("Auto", -FLT_MIN, chosen_if(!scene.iterations));
  tip("Follow what the picture needs");
  if (!slid && !toggled) return;
  scene.iterations = toggled && scene.iterations ? std::nullopt : std::optional(std::llround(limit));
  session.controller.edit(scene);
}

}  // namespace

void draw_essentials(Session& session, Commands& commands, PaletteLibrary& palettes) {
  draw_set_choice(session, commands);
  label("Formula");
  action_button(commands, (title_of(session.controller.scene().formula) + "###Formula").c_str(), Action::formulas,
                -FLT_MIN);
  draw_c_slider(session, "c real", &Point::re, {1, 0});
  draw_c_slider(session, "c imag", &Point::im, {0, 1});
  draw_iterations(session);
  draw_swatches(session, commands, palettes);
  action_button(commands, "Save screenshot", Action::screenshot, -FLT_MIN);
}

}  // namespace escapade::ui
