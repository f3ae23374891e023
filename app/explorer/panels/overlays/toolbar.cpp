#include "app/explorer/panels/overlays/toolbar.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

/// A line through points of a square from -1 to 1, with y growing downwards.
using Line = std::vector<ImVec2>;

struct Tool {
  const char* name;
  Action action;
  std::vector<Line> icon;
};

Line box(float left, float top, float right, float bottom) {
  return {{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}};
}

const std::vector<Tool>& tools() {
  constexpr float gap = 0.2F;
  static const std::vector<Tool> all{
      {"back", Action::undo, {{{1, 0}, {-1, 0}}, {{-0.2F, -0.8F}, {-1, 0}, {-0.2F, 0.8F}}}},
      {"forward", Action::redo, {{{-1, 0}, {1, 0}}, {{0.2F, -0.8F}, {1, 0}, {0.2F, 0.8F}}}},
      {"home",
       Action::home,
       {{{-1.1F, 0}, {0, -1}, {1.1F, 0}}, {{-0.75F, -0.25F}, {-0.75F, 1}, {0.75F, 1}, {0.75F, -0.25F}}}},
      {"gallery",
       Action::gallery,
       {box(-1, -1, -gap, -gap), box(gap, -1, 1, -gap), box(-1, gap, -gap, 1), box(gap, gap, 1, 1)}},
      {"split", Action::side_by_side, {box(-1.1F, -0.85F, 1.1F, 0.85F), {{0, -0.85F}, {0, 0.85F}}}},
      {"autopilot", Action::autopilot, {{{-0.7F, -0.95F}, {0.95F, 0}, {-0.7F, 0.95F}, {-0.7F, -0.95F}}}},
      {"screenshot",
       Action::screenshot,
       {{{-1.1F, -0.55F},
         {-0.55F, -0.55F},
         {-0.35F, -0.95F},
         {0.35F, -0.95F},
         {0.55F, -0.55F},
         {1.1F, -0.55F},
         {1.1F, 0.9F},
         {-1.1F, 0.9F},
         {-1.1F, -0.55F}},
        {{0, -0.25F},
         {0.3F, -0.15F},
         {0.4F, 0.15F},
         {0.3F, 0.45F},
         {0, 0.55F},
         {-0.3F, 0.45F},
         {-0.4F, 0.15F},
         {-0.3F, -0.15F},
         {0, -0.25F}}}},
      {"settings",
       Action::settings,
       {{{-1, -0.5F}, {1, -0.5F}},
        {{-1, 0.5F}, {1, 0.5F}},
        {{-0.4F, -0.95F}, {-0.4F, -0.05F}},
        {{0.4F, 0.05F}, {0.4F, 0.95F}}}}};
  return all;
}

void draw_icon(const Tool& tool) {
  const float x = (ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x) / 2;
  const float y = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
  for (Line stroke : tool.icon) {
    for (ImVec2& point : stroke) point = {x + em(0.42F * point.x), y + em(0.42F * point.y)};
    ImGui::GetWindowDrawList()->AddPolyline(stroke.data(), static_cast<int>(stroke.size()),
                                            ImGui::GetColorU32(ImGuiCol_Text), 0, em(0.09F));
  }
}

}  // namespace

void draw_toolbar(const Session& session, Commands& commands) {
  const Controller& controller = session.controller;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.25F), em(0.25F)});
  begin_floating("toolbar", {dock_width() + margin(), margin()}, {0, 0});
  ImGui::PopStyleVar();
  for (const Tool& tool : tools()) {
    const bool is_on = (tool.action == Action::side_by_side && session.settings.side_by_side) ||
                       (tool.action == Action::autopilot && controller.is_on_autopilot());
    ImGui::BeginDisabled((tool.action == Action::undo && !controller.can_undo()) ||
                         (tool.action == Action::redo && !controller.can_redo()));
    action_button(commands, (std::string("##") + tool.name).c_str(), tool.action, em(1.9F), chosen_if(is_on));
    draw_icon(tool);
    ImGui::EndDisabled();
    ImGui::SameLine(0, em(0.2F));
  }
  ImGui::End();
}

}  // namespace escapade::ui
