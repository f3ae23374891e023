// The top of the sidebar: set, c, iterations, palette and screenshot.
#include <fmt/format.h>

#include "app/explorer/panels/panels.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/library.h"

namespace escapade::ui {
namespace {

constexpr int swatches_across = 7;

void draw_set_choice(Workspace& space) {
  const float width = share_of_row(2);
  for (const SetKind set : {SetKind::julia, SetKind::mandelbrot}) {
    const bool current = space.controller.scene().set == set;
    if (set == SetKind::mandelbrot) ImGui::SameLine();
    if (button(set == SetKind::julia ? "Julia" : "Mandelbrot", width, chosen_if(current)) && !current)
      space.perform(Action::swap);
    tip(Action::swap);
  }
}

void draw_c_slider(Workspace& space, const char* words, Decimal Point::* part, ScreenOffset direction) {
  Controller& controller = space.controller;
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

void draw_iterations(Workspace& space) {
  Scene scene = space.controller.scene();
  auto limit = static_cast<double>(scene.iterations.value_or(space.status().limit));
  label("Iterations");
  ImGui::SetNextItemWidth(-em(3.4F));
  const bool slid = slider("##iterations", limit, {10, 1e9, "%.0f", Taper::logarithmic},
                           "How long a point is followed before it counts as inside", "PgUp and PgDn");
  ImGui::SameLine();
  const bool toggled = button("Auto", -FLT_MIN, chosen_if(!scene.iterations));
  tip("Follow what the picture needs");
  if (!slid && !toggled) return;
  scene.iterations = toggled && scene.iterations ? std::nullopt : std::optional(std::llround(limit));
  space.controller.edit(scene);
}

void draw_swatches(Workspace& space) {
  Look look = space.controller.scene().look;
  const ImVec2 size{share_of_row(swatches_across), em(1.35F)};
  int index = 0;
  for (const PaletteFile& file : built_in_palettes()) {
    if (index++ % swatches_across != 0) ImGui::SameLine();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (ImGui::InvisibleButton(file.palette.name.c_str(), {std::max(size.x, 1.0F), size.y})) {
      set_palette(look, file.palette);
      space.controller.edit_look(look);
    }
    Gui::name_item(file.palette.name);
    tip(fmt::format("Palette: {}{}", file.palette.name, file.colour_blind_safe ? " (safe for colour blindness)" : ""),
        shortcut_text(Action::next_palette));
    draw_palette(file.palette, corner, size);
    const bool current = file.palette == look.palette;
    if (current || ImGui::IsItemHovered()) {
      ImGui::GetWindowDrawList()->AddRect({corner.x - 1, corner.y - 1}, {corner.x + size.x + 1, corner.y + size.y + 1},
                                          IM_COL32(255, 255, 255, current ? 255 : 120), 2, 0, em(0.12F));
    }
  }
}

}  // namespace

void draw_essentials(Workspace& space) {
  draw_set_choice(space);
  label("Formula");
  action_button(space, (title_of(space.controller.scene().formula) + "###Formula").c_str(), Action::formulas, -FLT_MIN);
  draw_c_slider(space, "c real", &Point::re, {1, 0});
  draw_c_slider(space, "c imag", &Point::im, {0, 1});
  draw_iterations(space);
  draw_swatches(space);
  action_button(space, "Save screenshot", Action::screenshot, -FLT_MIN);
}

}  // namespace escapade::ui
