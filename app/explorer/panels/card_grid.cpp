#include "app/explorer/panels/card_grid.h"

namespace escapade::ui {

bool draw_card_picture(Thumbnails& thumbnails, const Card& card, const Scene* scene, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{width, std::ceil(width * Thumbnails::size.height / Thumbnails::size.width)};
  const ImVec2 end{corner.x + size.x, corner.y + size.y};
  const bool is_clicked = ImGui::InvisibleButton("picture", size);
  Gui::name_item(card.name);
  if (!card.help.empty()) tip(card.help);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, end, ImGui::GetColorU32(ImGuiCol_FrameBg), em(0.3F));
  if (const gl::Texture* texture =
          scene != nullptr && ImGui::IsItemVisible() ? thumbnails.find(card.key, *scene, width) : nullptr)
    list.AddImageRounded(to_gui(*texture), corner, end, {0, 0}, {1, 1}, IM_COL32_WHITE, em(0.3F));
  if (thumbnails.is_busy()) Gui::wake_within(Seconds(0.02));
  if (ImGui::IsItemHovered() || card.emphasis == Emphasis::chosen)
    list.AddRect(corner, end, IM_COL32_WHITE, em(0.3F), 0, em(0.12F));
  return is_clicked;
}

CardGrid::CardGrid(float least_ems)
    : across_(std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / em(least_ems)))),
      width_(std::max(share_of_row(across_), 1.0F)) {}

bool CardGrid::begin_card(Thumbnails& thumbnails, const Card& card, const Scene& scene) {
  if (count_++ % across_ != 0) ImGui::SameLine();
  ImGui::BeginGroup();
  ImGui::PushID(card.key.c_str());
  const bool is_clicked = draw_card_picture(thumbnails, card, &scene, width_);
  ImGui::PopID();
  return is_clicked;
}

void CardGrid::draw_caption(std::string_view caption) const {
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width_);
  text(caption);
  ImGui::PopTextWrapPos();
}

void CardGrid::end_card(std::string_view caption) const {
  draw_caption(caption);
  ImGui::EndGroup();
}

}  // namespace escapade::ui
