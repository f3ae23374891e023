// The three parts of a look, and the palette's place in it.
#include "app/explorer/panels/sidebar/sections.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/text/names.h"

namespace escapade::ui {
namespace {

void draw_driver(Look& look, const Levels& levels) {
  constexpr std::array drivers{"Count, fitted to the view",
                               "Count, in fixed cycles",
                               "Histogram",
                               "Stripes",
                               "Orbit trap",
                               "Distance",
                               "Bands",
                               "Two-tone"};
  static_assert(drivers.size() == driver_names.size());
  bool must_fit = combo("Colour by", look.driver, drivers, "What decides a point's place in the palette",
                        shortcut_text(Action::next_colouring)) &&
                  look.cycle_length == Look().cycle_length;
  if (look.driver == Driver::cycle) {
    must_fit =
        combo("Scale", look.cycle_scale, std::array{"Linear", "Square root", "Logarithm", "Cube root", "Fourth root"},
              "Roots and the logarithm slow the colours down as the counts grow") ||
        must_fit;
    if (must_fit) look.cycle_length = fitting_cycle_length(look.cycle_scale, levels);
    look_slider("Length", look, &Look::cycle_length, {0.01, 1e7, "%.2f", Taper::logarithmic});
  } else if (look.driver == Driver::stripes) {
    double frequency = look.stripe_frequency;
    if (slider("Frequency", frequency, {2, most_stripe_frequency, "%.0f"}, "Stripes in each turn of the orbit about 0"))
      look.stripe_frequency = 2 * static_cast<int>(std::lround(frequency / 2));
  } else if (look.driver == Driver::trap) {
    combo("Shape", look.trap, std::array{"Cross", "Point", "Ring"}, "Points are coloured by how near they come to it");
  }
}

void draw_shading(Look& look) {
  combo("Shading", look.shading, std::array{"None", "Relief", "Dark filaments", "Relief and filaments"},
        "What is laid over the colour");
  if (has_relief(look.shading)) {
    look_slider("Strength", look, &Look::relief_strength, {0, 1, "%.2f"});
    look_slider("Light", look, &Look::light_angle, {0, 360, "from %.0f°"});
    look_slider("Height", look, &Look::light_height, {0, 90, "%.0f°"});
  }
  if (has_filaments(look.shading))
    look_slider("Line width", look, &Look::line_width, {0.1, 20, "%.2f", Taper::logarithmic});
}

void draw_placement(Session& session, Look& look) {
  bool locked = look.levels.has_value();
  if (checkbox("Lock", locked, binding_of(Action::lock_colours).description, shortcut_text(Action::lock_colours)))
    look.levels = locked ? std::optional(session.status().levels) : std::nullopt;
  ImGui::SameLine();
  checkbox("Cycle", session.cycles_palette, "Keep the colours flowing");
  if (session.cycles_palette)
    slider("Period", session.settings.cycle_seconds, {1, 120, "%.0f s", Taper::logarithmic},
           "The time for one turn of the palette");
  look_slider("Density", look, &Look::density, {0.1, 50, "%.2f", Taper::logarithmic});
  look_slider("Offset", look, &Look::offset, {0, 1, "%.3f"});
  draw_gradient_editor(look);
}

}  // namespace

void draw_colour_section(Session& session) {
  Look look = session.controller.scene().look;
  draw_driver(look, session.status().levels);
  draw_shading(look);
  combo("Interior", look.interior, std::array{"Flat", "Shaded by its cycle"},
        "The inside of the set: one colour, or shaded by how strongly its cycle attracts");
  colour_button("Inside", look.inside, "The colour of the set itself");
  ImGui::SameLine();
  if (look.driver == Driver::two_tone) {
    colour_button("Outside", look.outside, "The colour of points that escape");
  } else {
    draw_placement(session, look);
  }
  if (look != session.controller.scene().look) session.controller.edit_look(look);
}

}  // namespace escapade::ui
