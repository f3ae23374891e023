#include "app/explorer/panels/overlays/marks.h"

#include <fmt/format.h>

#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

void Marks::draw_periods(const Session& session, const Scene& scene) {
  const Pane& pane = session.controller.layout().pane(SetKind::mandelbrot);
  const double aspect = 2 * pane.half_width();
  const std::int64_t limit = std::max<std::int64_t>(session.status(SetKind::mandelbrot).limit, 2000);
  const auto* const found = periods_.ask({scene, aspect}, [scene, aspect, limit](const Watcher& watcher) {
    return std::pair(scene.formula, bulb_periods(scene, aspect, limit, watcher));
  });
  if (periods_.is_pending()) Gui::wake_within(Seconds(0.05));
  if (found == nullptr || found->first != scene.formula) return;
  std::vector<ImVec2> taken;
  for (const BulbPeriod& bulb : found->second) {
    const ScreenOffset offset = scene.view.locate(bulb.middle);
    if (norm(offset) > 16) continue;
    const ImVec2 place = to_gui(pane.surface.cursor_at(offset));
    const std::string number = std::to_string(bulb.period);
    const float width = ImGui::CalcTextSize(number.c_str()).x + em(0.6F);
    if (std::ranges::any_of(taken, [&](ImVec2 other) {
          return std::abs(other.x - place.x) < width && std::abs(other.y - place.y) < em(1.1F);
        }))
      continue;
    taken.push_back(place);
    draw_caption(*ImGui::GetBackgroundDrawList(), place, {0.5F, 0.5F}, number, amber);
  }
}

void Marks::draw_minibrot(const Session& session, const Scene& scene) {
  const Controller& controller = session.controller;
  const Pane& pane = controller.layout().pane(SetKind::mandelbrot);
  const ScreenOffset focus = controller.focus(SetKind::mandelbrot);
  const auto search = [scene, focus, has_cursor = controller.has_cursor(),
                       size = pane.surface.framebuffer](const Watcher& watcher) -> std::optional<Minibrot> {
    try {
      return has_cursor ? find_minibrot_near(focus, scene, size, watcher) : find_minibrot(scene, size, watcher);
    } catch (const std::runtime_error&) {
      // There is none to mark. M itself says why.
      return std::nullopt;
    }
  };
  const std::optional<Minibrot>* const found = minibrot_.ask({scene, scene.view.point_at(focus)}, search);
  if (minibrot_.is_pending()) Gui::wake_within(Seconds(0.05));
  if (found == nullptr || !found->has_value()) return;
  const Minibrot& minibrot = found->value();  // NOLINT(*-unchecked-optional-access): just above.
  const ScreenOffset offset = scene.view.locate(minibrot.nucleus);
  if (norm(offset) > 16) return;
  const ImVec2 place = to_gui(pane.surface.cursor_at(offset));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddCircle(place, em(0.7F), IM_COL32(0, 0, 0, 200), 4, em(0.26F));
  list.AddCircle(place, em(0.7F), minibrot_.is_pending() ? IM_COL32(255, 255, 255, 120) : amber, 4, em(0.11F));
  draw_caption(list, {place.x, place.y - em(1.1F)}, {0.5F, 1}, fmt::format("M: period {}", minibrot.period));
}

void Marks::draw(const Session& session) {
  const Controller& controller = session.controller;
  const bool is_in_view = (controller.scene().set == SetKind::mandelbrot || controller.layout().is_split()) &&
                          session.morph_state == Morphing::off;
  Scene scene = controller.place().scene_of(SetKind::mandelbrot);
  scene.look = {};
  scene.c = {};
  const Pane& pane = controller.layout().pane(SetKind::mandelbrot);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.PushClipRect(to_gui(pane.top_left()), to_gui(pane.bottom_right()));
  is_in_view&& session.overlays.has_periods ? draw_periods(session, scene) : periods_.drop();
  const bool is_choosing = session.shows_panels && session.page() == Page::studio && !controller.is_moving_view() &&
                           !session.timeline.is_playing();
  is_in_view&& is_choosing ? draw_minibrot(session, scene) : minibrot_.drop();
  list.PopClipRect();
}

}  // namespace escapade::ui
