#include "app/explorer/panels/sidebar/sidebar.h"
#include "app/explorer/panels/sidebar/sections.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

void draw_sidebar(Session& session, Commands& commands, PaletteLibrary& palettes) {
  begin_dock("sidebar");
  draw_essentials(session, commands, palettes);
  ImGui::Spacing();
  const auto section = [](const char* title, const char* help, const std::function<void()>& draw) {
    const bool open = ImGui::CollapsingHeader(title);
    Gui::name_item(title);
    tip(help);
    ImGui::PushID(title);
    if (open) draw();
    ImGui::PopID();
  };
  section("Explore", "Gallery, bookmarks, minibrots, animation and files",
          [&] { draw_explore_section(session, commands); });
  section("Colour", "The parts of a look, and the gradient editor", [&] { draw_colour_section(session); });
  section("Teach", "Both sets side by side, axes, orbits and famous values of c",
          [&] { draw_teach_section(session, commands); });
  section("Position", "Exact centre, zoom and c, and rotation", [&] { draw_position_section(session, commands); });
  section("Settings", "Quality, memory and the size of text", [&] { draw_settings_section(session, commands); });
  ImGui::End();
}

}  // namespace escapade::ui
