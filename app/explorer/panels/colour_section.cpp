#include "app/explorer/panels/panels.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/names.h"

namespace escapade::ui {

void draw_colour_section(Workspace& space) {
  constexpr std::array modes{"Smooth", "Histogram", "Distance", "Relief", "Stripes", "Orbit trap", "Bands", "Two-tone"};
  static_assert(modes.size() == colouring_names.size());
  Look look = space.controller.scene().look;
  combo("Mode", look.colouring, modes, "What decides a point's colour", shortcut_text(Action::next_colouring));
  if (look.colouring == Colouring::relief) {
    slider("Light", look.light_angle, {0, 360, "from %.0f°"},
           "Where the light comes from, anticlockwise from the right");
    slider("Height", look.light_height, {0, 90, "%.0f°"}, "How high the light stands");
  }
  combo("Interior", look.interior, std::array{"Flat", "Shaded by its cycle"},
        "The inside of the set: one colour, or shaded by how strongly its cycle attracts");
  colour_button("Inside", look.inside, "The colour of the set itself");
  if (look.colouring == Colouring::two_tone) {
    ImGui::SameLine();
    colour_button("Outside", look.outside, "The colour of points that escape");
  } else {
    ImGui::SameLine();
    bool locked = look.levels.has_value();
    if (checkbox("Lock", locked, binding_of(Action::lock_colours).description, shortcut_text(Action::lock_colours))) {
      look.levels = locked ? std::optional(space.status().levels) : std::nullopt;
    }
    ImGui::SameLine();
    checkbox("Cycle", space.cycles_palette, "Keep the colours flowing");
    if (space.cycles_palette)
      slider("Period", space.settings.cycle_seconds, {1, 120, "%.0f s", Taper::logarithmic},
             "The time for one turn of the palette");
    slider("Density", look.density, {0.1, 50, "%.2f", Taper::logarithmic}, "How often the palette repeats");
    slider("Offset", look.offset, {0, 1, "%.3f"}, "Where the palette starts");
    draw_gradient_editor(look);
  }
  if (look != space.controller.scene().look) space.controller.edit_look(look);
}

}  // namespace escapade::ui
