#include "app/explorer/panels/sidebar/sections.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

void draw_settings_section(Session& session, Commands& commands) {
  Settings& settings = session.settings;
  double samples = session.request().samples;
  if (slider("Samples", samples, {1, 256, "%.0f a pixel", Taper::logarithmic},
             "Anti-aliasing, added while the view rests"))
    settings.samples = static_cast<int>(samples);
  double memory = settings.reference_mebibytes;
  if (slider("Memory", memory, {64, 65536, "%.0f MiB", Taper::logarithmic},
             "The budget for the reference orbits of deep views"))
    settings.reference_mebibytes = static_cast<int>(memory);

  constexpr std::array scales{0.0, 1.0, 1.25, 1.5, 2.0};
  auto scale = static_cast<int>(
      std::ranges::min_element(scales, {}, [&](double step) { return std::abs(step - settings.ui_scale); }) -
      scales.begin());
  if (combo("Text size", scale, std::array{"As the monitor", "100%", "125%", "150%", "200%"},
            "The size of text and controls"))
    settings.ui_scale = scales[scale];
  checkbox("Inset", settings.show_inset, "Show the map of c, or the Julia set under the cursor");
  ImGui::SameLine();
  checkbox("Fly to places", settings.fly, "Travel smoothly to presets, bookmarks and minibrots, instead of jumping");
  const float width = share_of_row(3);
  action_button(commands, "Controls", Action::help, width);
  ImGui::SameLine();
  action_button(commands, "Hide", Action::hide, width);
  ImGui::SameLine();
  action_button(commands, "Full screen", Action::full_screen, width);
}

}  // namespace escapade::ui
