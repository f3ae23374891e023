#include "app/explorer/panels/handle.h"

namespace escapade::ui {

// A window of its own, so that the picture does not take the drag.
bool drag_handle(const char* name, ImVec2 place, const Pane& pane, const char* help, std::string_view caption) {
  const float reach = em(0.8F);
  const ImVec2 low = to_gui(pane.top_left());
  const ImVec2 high = to_gui(pane.bottom_right());
  place = {clamped(place.x, low.x + reach, high.x - reach), clamped(place.y, low.y + reach, high.y - reach)};
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::SetNextWindowPos({place.x - reach, place.y - reach});
  ImGui::SetNextWindowSize({2 * reach, 2 * reach});
  ImGui::Begin(name, nullptr, fixed_window | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar(2);
  ImGui::InvisibleButton(name, {2 * reach, 2 * reach});
  Gui::name_item(name);
  tip(help);
  const bool is_dragged = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1);
  ImGui::GetWindowDrawList()->AddCircleFilled(place, em(0.3F), amber);
  draw_marker(*ImGui::GetWindowDrawList(), place);
  ImGui::End();
  if (!caption.empty()) draw_caption(*ImGui::GetBackgroundDrawList(), {place.x + reach, place.y}, {0, 0.5F}, caption);
  return is_dragged;
}

}  // namespace escapade::ui
