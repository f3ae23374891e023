#include "app/explorer/panels/overlays/hint.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

void Hint::draw(Session& session) {
  constexpr Seconds longest{60};
  const Scene& scene = session.controller.scene();
  if (!std::exchange(session.settings.has_seen_hint, true)) before_ = scene;
  if (!before_) return;
  const bool has_zoomed = scene.view.zoom != before_->view.zoom;
  const std::array is_doing{!has_zoomed && scene.view != before_->view, has_zoomed, scene.c != before_->c};
  before_ = scene;

  const Layout& layout = session.controller.layout();
  begin_floating("hint", {static_cast<float>(layout.room().top_left().x) + margin(), em(3.2F)}, {0, 0});
  constexpr std::array<std::pair<const char*, const char*>, 3> gestures{
      {{"Drag", "to move about"}, {"Scroll", "to zoom, without end"}, {"Right drag", "to change c, and the shape"}}};
  for (std::size_t i = 0; i < gestures.size(); ++i) {
    is_done_.at(i) = is_done_.at(i) || is_doing.at(i);
    ImGui::BeginDisabled(is_done_.at(i));
    ImGui::TextColored(ImGui::GetStyleColorVec4(ImGuiCol_CheckMark), "%s", gestures.at(i).first);
    ImGui::SameLine(em(5.6F));
    text(gestures.at(i).second);
    ImGui::EndDisabled();
  }
  if (button("Got it", 0) || age_.elapsed() > longest || std::ranges::all_of(is_done_, std::identity()))
    before_.reset();
  ImGui::SameLine(em(5.6F));
  ImGui::TextDisabled("F1 lists all the controls");
  ImGui::End();
}

}  // namespace escapade::ui
