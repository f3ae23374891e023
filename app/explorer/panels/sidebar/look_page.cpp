// The palette, what drives it, the shading on top, and the interior.
#include "app/explorer/panels/sidebar/pages.h"
#include "render/io/text/names.h"

namespace escapade::ui {
namespace {

/// Each driver has one row for its own settings.
void draw_driver(Look& look, const Levels& levels) {
  constexpr std::array drivers{"Count, fitted to the view",
                               "Count, at a fixed rate",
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
    label_pair("Rate");
    must_fit |= combo("#Scale", look.cycle_scale, std::array{"Linear", "Root", "Log", "3rd root", "4th root"},
                      "Roots and the logarithm slow the colours down as the counts grow");
    if (must_fit) look.cycle_length = fitting_cycle_length(look.cycle_scale, levels);
    second_half();
    look_slider("#Length", look, &Look::cycle_length, {0.01, 1e7, "%.5g", Taper::logarithmic});
  } else if (look.driver == Driver::stripes) {
    slider("Frequency", look.stripe_frequency, usual_stripe_frequency,
           {2, most_stripe_frequency, "%.0f", Taper::linear, 2}, "Stripes in each turn of the orbit about 0");
  } else if (look.driver == Driver::trap) {
    combo("Shape", look.trap, std::array{"Cross", "Point", "Ring"}, "Points are coloured by how near they come to it");
  } else if (look.driver == Driver::two_tone) {
    label("Outside");
    colour_button("Outside", look.outside, "The colour of points that escape");
  } else {
    ImGui::Dummy({0, ImGui::GetFrameHeight()});
  }
}

void draw_placement(Session& session, Look& look) {
  look_slider("Density", look, &Look::density, {0.1, 50, "%.2f", Taper::logarithmic});
  look_slider("Offset", look, &Look::offset, {0, 1, "%.3f"});
  checkbox("Flow", session.flows_colours, "Keep the colours moving");
  ImGui::SameLine(em(5.4F));
  ImGui::SetNextItemWidth(share_of_row(2));
  slider("#Flow time", session.settings.cycle_seconds, Settings().cycle_seconds, {1, 120, "%.0f s", Taper::logarithmic},
         "The time that they take for one turn of the palette");
  ImGui::SameLine();
  bool is_locked = look.levels.has_value();
  if (checkbox("Lock", is_locked, binding_of(Action::lock_colours).description, shortcut_text(Action::lock_colours)))
    look.levels = is_locked ? std::optional(session.status().levels) : std::nullopt;
}

void draw_shading(Look& look) {
  combo("Shading", look.shading, std::array{"None", "Relief", "Dark filaments", "Relief and filaments"},
        "What is laid over the colour");
  ImGui::BeginDisabled(!has_relief(look.shading));
  look_slider("Strength", look, &Look::relief_strength, {0, 1, "%.2f"});
  label_pair("Light");
  look_slider("#Light angle", look, &Look::light_angle, {0, 360, "from %.0f°"});
  second_half();
  look_slider("#Light height", look, &Look::light_height, {0, 90, "%.0f° up"});
  ImGui::EndDisabled();
  ImGui::BeginDisabled(!has_filaments(look.shading));
  look_slider("Line width", look, &Look::line_width, {0.1, 20, "%.2f", Taper::logarithmic});
  ImGui::EndDisabled();
}

void draw_interior(Look& look) {
  label("Interior");
  colour_button("Inside", look.inside, "The colour of the set itself");
  second_half();
  combo("#Interior", look.interior, std::array{"Flat", "Shaded"},
        "One colour, or shaded by how strongly orbits are attracted");
}

}  // namespace

void draw_look_page(Session& session, Commands& commands, PaletteLibrary& palettes) {
  draw_swatches(session, commands, palettes);
  Look look = session.controller.scene().look;
  ImGui::BeginDisabled(look.driver == Driver::two_tone);
  draw_gradient_editor(look);
  draw_placement(session, look);
  ImGui::EndDisabled();
  ImGui::Separator();
  draw_driver(look, session.status().levels);
  draw_shading(look);
  draw_interior(look);
  if (look != session.controller.scene().look) session.controller.edit_look(look);
}

}  // namespace escapade::ui
