#include "app/explorer/panels/dialogs/settings_dialog.h"

#include <fmt/format.h>

#include "app/explorer/panels/number_field.h"

namespace escapade::ui {

namespace {

void draw_references(Settings& settings, Commands& commands, ReferenceCache& references) {
  if (auto budget = static_cast<int>(references.budget().limit() >> 20);
      slider("Memory", budget, 0, {64, 65536, "%.0f MiB", Taper::logarithmic, 1, Bounds{1, 1 << 20}},
             "The budget for the reference orbits of deep views. Reset, it follows the machine and the card"))
    settings.reference_mebibytes = budget;
  slider(
      "Cache", settings.cache_mebibytes, usual_store_mebibytes,
      {0, 16384, "%.0f MiB", Taper::linear, 1, Bounds{0, 1 << 20}},
      "Disk space for the references that took over 5 s, so that their views open at once next time. 0 turns it off");
  const ReferenceStore& store = references.store();
  const ReferenceStore::Contents contents = store.contents();
  ImGui::BeginDisabled(contents.entries == 0);
  const std::string words =
      fmt::format("Empty the cache ({:.1f} MiB)", static_cast<double>(contents.bytes) / (1 << 20));
  if (button(words.c_str(), share_of_row(1))) commands.attempt([&store] { store.empty(); });
  ImGui::EndDisabled();
  tip(store.site().folder.string());
}

}  // namespace

void draw_settings(Session& session, Commands& commands, ReferenceCache& references) {
  begin_dialog(session, "Settings", {em(22), 0});
  Settings& settings = session.settings;
  if (int samples = session.request().samples;
      slider("Quality", samples, 0, sample_range, "Anti-aliasing, added while the view rests"))
    settings.samples = samples;
  draw_references(settings, commands, references);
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
