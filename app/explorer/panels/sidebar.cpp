#include "app/explorer/panels/panels.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

void draw_sidebar(Workspace& space) {
  const float room = ImGui::GetIO().DisplaySize.y - status_height() - 2 * margin();
  ImGui::SetNextWindowPos({margin(), margin()});
  ImGui::SetNextWindowSizeConstraints({em(18.5F), 0}, {em(18.5F), std::max(room, em(2))});
  ImGui::Begin("sidebar", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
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
  section("Colour", "Colouring modes and the gradient editor", draw_colour_section);
  section("Position", "Exact centre, zoom and c, and rotation", draw_position_section);
  section("Settings", "Quality, memory and the size of text", draw_settings_section);
  ImGui::End();
}

}  // namespace escapade::ui
