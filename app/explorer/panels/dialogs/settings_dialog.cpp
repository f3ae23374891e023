#include "app/explorer/panels/dialogs/settings_dialog.h"

#include "app/explorer/panels/number_field.h"

namespace escapade::ui {

void draw_settings(Session& session, Commands& commands) {
  begin_dialog(session, "Settings", {em(22), 0});
  Settings& settings = session.settings;
  if (int samples = session.request().samples;
      slider("Quality", samples, 0, sample_range, "Anti-aliasing, added while the view rests"))
    settings.samples = samples;
  slider("Memory", settings.reference_mebibytes, Settings().reference_mebibytes,
         {64, 65536, "%.0f MiB", Taper::logarithmic, 1, Bounds{1, 1 << 20}},
         "The budget for the reference orbits of deep views");
  constexpr std::array scales{0.0, 1.0, 1.25, 1.5, 2.0, 3.0};
  auto scale = static_cast<int>(
      std::ranges::min_element(scales, {}, [&](double step) { return std::abs(step - settings.ui_scale); }) -
      scales.begin());
  if (combo("Text size", scale, std::array{"As the monitor", "100%", "125%", "150%", "200%", "300%"},
            "The size of text and controls"))
    settings.ui_scale = scales[scale];
  checkbox("Fly to places", settings.fly, "Travel smoothly to presets, bookmarks and minibrots, instead of jumping");
  button_row(commands,
             {{"Controls", Action::help}, {"Hide panels", Action::hide}, {"Full screen", Action::full_screen}});
  ImGui::End();
}

}  // namespace escapade::ui
