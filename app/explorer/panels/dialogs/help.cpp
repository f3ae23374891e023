#include "app/explorer/panels/dialogs/help.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

void draw_help(Session& session) {
  std::vector<std::pair<std::string, const char*>> rows{{"Left drag", "Pan"},
                                                        {"Wheel", "Zoom at the cursor; Ctrl is faster, Shift finer"},
                                                        {"Double click", "Zoom in; with Shift, out"},
                                                        {"Shift drag", "Zoom to a box"},
                                                        {"Ctrl drag", "Rotate"},
                                                        {"Right drag", "Move c; Shift is finer"},
                                                        {"Drag the ring", "Move c on the Mandelbrot set"},
                                                        {"Middle button", "Hold to keep zooming in; with Shift, out"},
                                                        {"Drop a file", "Open it"},
                                                        {"Arrows", "Pan"}};
  for (const Binding& binding : bindings) {
    if (binding.action > Action::down) rows.emplace_back(shortcut_text(binding.action), binding.description);
  }
  const bool wide_enough = ImGui::GetIO().DisplaySize.x > em(50);
  begin_dialog(session, "Controls", {em(wide_enough ? 48 : 26), 0});
  if (ImGui::BeginTable("controls", wide_enough ? 4 : 2, ImGuiTableFlags_SizingFixedFit)) {
    const std::size_t height = wide_enough ? (rows.size() + 1) / 2 : rows.size();
    for (std::size_t line = 0; line < height; ++line) {
      ImGui::TableNextRow();
      for (std::size_t i = line; i < rows.size(); i += height) {
        ImGui::TableNextColumn();
        ImGui::TextColored(ImGui::GetStyleColorVec4(ImGuiCol_CheckMark), "%s  ", rows[i].first.c_str());
        ImGui::TableNextColumn();
        ImGui::Text("%s     ", rows[i].second);
      }
    }
    ImGui::EndTable();
  }
  ImGui::End();
}

}  // namespace escapade::ui
