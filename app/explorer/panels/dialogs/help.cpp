#include "app/explorer/panels/dialogs/help.h"

#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

void draw_control(const std::string& keys, const char* description) {
  const float left = ImGui::GetCursorPosX();
  ImGui::TextColored(ImGui::GetStyleColorVec4(ImGuiCol_CheckMark), "%s", keys.c_str());
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + em(6));
  text(description);
}

void draw_mouse_controls() {
  constexpr std::array<std::pair<const char*, const char*>, 10> controls{
      {{"Left drag", "Pan"},
       {"Wheel", "Zoom; Ctrl is faster, Shift finer"},
       {"Double click", "Zoom in; with Shift, out"},
       {"Shift drag", "Zoom to a box"},
       {"Ctrl drag", "Rotate"},
       {"Right drag", "Move c; Shift is finer"},
       {"Drag the ring", "Move c on the Mandelbrot set"},
       {"Middle button", "Hold to keep zooming in; with Shift, out"},
       {"On a number", "Drag it, click to type, right click to reset"},
       {"Drop a file", "Open it"}}};
  heading("The mouse");
  for (const auto& [gesture, description] : controls) draw_control(gesture, description);
}

void draw_group(std::size_t group) {
  heading(action_groups.at(group).heading);
  for (const Binding& binding : bindings) {
    const bool is_later = group + 1 < action_groups.size() && binding.action >= action_groups.at(group + 1).first;
    if (binding.action == Action::left && group == 0) draw_control("Arrows", "Pan");
    if (binding.action >= action_groups.at(group).first && binding.action > Action::down && !is_later)
      draw_control(shortcut_text(binding.action), binding.description);
  }
}

}  // namespace

void draw_help(Session& session) {
  constexpr std::size_t groups_on_left = 2;
  const bool has_two_columns = ImGui::GetIO().DisplaySize.x > em(56);
  begin_dialog(session, "Controls", {em(has_two_columns ? 55 : 28), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.5F), em(0.02F)});
  if (ImGui::BeginTable("controls", has_two_columns ? 2 : 1)) {
    ImGui::TableNextColumn();
    draw_mouse_controls();
    for (std::size_t group = 0; group < action_groups.size(); ++group) {
      if (group == groups_on_left) ImGui::TableNextColumn();
      if (group != groups_on_left) ImGui::Dummy({0, em(0.6F)});
      draw_group(group);
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  ImGui::End();
}

}  // namespace escapade::ui
