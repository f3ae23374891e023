#include "app/explorer/panels/panels.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

void draw_sidebar(Workspace& space) {
  begin_dock("sidebar");
  draw_essentials(space);
  ImGui::Spacing();
  const auto section = [&space](const char* title, const char* help, void (*draw)(Workspace&)) {
    const bool open = ImGui::CollapsingHeader(title);
    Gui::name_item(title);
    tip(help);
    ImGui::PushID(title);
    if (open) draw(space);
    ImGui::PopID();
  };
  section("Explore", "Gallery, bookmarks, minibrots, animation and files", draw_explore_section);
  section("Colour", "The parts of a look, and the gradient editor", draw_colour_section);
  section("Teach", "Both sets side by side, axes, orbits and famous values of c", draw_teach_section);
  section("Position", "Exact centre, zoom and c, and rotation", draw_position_section);
  section("Settings", "Quality, memory and the size of text", draw_settings_section);
  ImGui::End();
}

}  // namespace escapade::ui
