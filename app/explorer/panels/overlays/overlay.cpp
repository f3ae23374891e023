#include <fmt/format.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <glm/common.hpp>

#include "app/explorer/panels/overlays/overlay.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

/// Along the foot of the picture, large enough to be read from the back of a room.
void draw_foot_line(const Pane& room, const std::string& words, float ems) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  ImFont* const font = ImGui::GetFont();
  const auto width = static_cast<float>(room.surface.window.width) - em(3);
  const ImVec2 size = font->CalcTextSizeA(em(ems), FLT_MAX, width, words.c_str());
  const ImVec2 corner{std::round(static_cast<float>(room.middle().x) - size.x / 2),
                      std::round(static_cast<float>(room.bottom_right().y) - size.y - em(1))};
  list.AddRectFilled({corner.x - em(0.6F), corner.y - em(0.3F)},
                     {corner.x + size.x + em(0.6F), corner.y + size.y + em(0.35F)}, IM_COL32(10, 12, 18, 205),
                     em(0.4F));
  list.AddText(font, em(ems), corner, IM_COL32_WHITE, words.c_str(), nullptr, width);
}

void draw_grid_lines(ImDrawList& list, const Surface& surface, const std::vector<GridLine>& lines) {
  for (const GridLine& line : lines) {
    const ImVec2 from = to_gui(surface.cursor_at(line.label_place - scaled(line.direction, 6.0)));
    const ImVec2 to = to_gui(surface.cursor_at(line.label_place + scaled(line.direction, 6.0)));
    const bool is_axis = line.value.sign() == 0;
    list.AddLine(from, to, IM_COL32(0, 0, 0, is_axis ? 130 : 40), em(is_axis ? 0.22F : 0.16F));
    list.AddLine(from, to, IM_COL32(255, 255, 255, is_axis ? 235 : 85), em(is_axis ? 0.1F : 0.06F));
  }
}

/// Leaves out those that would cover an earlier one, or be cut off.
void draw_labels(ImDrawList& list, const Pane& pane, const Grid& grid) {
  std::vector<ImRect> taken;
  const ImRect room(to_gui(pane.top_left()), to_gui(pane.bottom_right()));
  const auto add = [&](const GridLine& line, ImVec2 alignment) {
    const ImVec2 size = ImGui::CalcTextSize(line.label.c_str());
    const ImVec2 place = to_gui(pane.surface.cursor_at(line.label_place));
    const ImVec2 corner{place.x - alignment.x * size.x + (alignment.x == 0 ? em(0.45F) : 0),
                        place.y - alignment.y * size.y};
    const ImRect box(corner.x - em(0.3F), corner.y, corner.x + size.x + em(0.3F), corner.y + size.y);
    if (!room.Contains(box) || std::ranges::any_of(taken, [&box](const ImRect& other) { return other.Overlaps(box); }))
      return;
    taken.push_back(box);
    draw_caption(list, corner, {0, 0}, line.label);
  };
  for (const GridLine& line : grid.of_re) add(line, {0.5F, -0.3F});
  for (const GridLine& line : grid.of_im) {
    if (line.value.sign() != 0 ||
        !std::ranges::any_of(grid.of_re, [](const GridLine& other) { return other.value.sign() == 0; }))
      add(line, {0, 0.5F});
  }
}

}  // namespace

void Overlay::draw_grid(const Session& session, SetKind set) {
  const Pane& pane = session.controller.layout().pane(set);
  const View& view = session.controller.place().view_of(set);
  CachedGrid& cached = grids_.at(static_cast<std::size_t>(set));
  if (cached.view != view || cached.half_width != pane.half_width())
    cached = {view, pane.half_width(), grid_for(view, pane.half_width())};
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  draw_grid_lines(list, pane.surface, cached.grid.of_re);
  draw_grid_lines(list, pane.surface, cached.grid.of_im);
  draw_labels(list, pane, cached.grid);
  float y = em(3.4F);
  for (const std::string& line : cached.grid.legend) {
    draw_caption(list, {static_cast<float>(pane.bottom_right().x) - margin(), y}, {1, 0}, line);
    y += em(1.25F);
  }
}

void Overlay::draw(Session& session) {
  const Controller& controller = session.controller;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  for (const SetKind set : controller.shown_sets()) {
    const Pane& pane = controller.layout().pane(set);
    list.PushClipRect(to_gui(pane.top_left()), to_gui(pane.bottom_right()));
    // A preview's pixels are not where the plane has them.
    const bool is_preview = session.morph_state != Morphing::off && set == SetKind::mandelbrot;
    if (session.overlays.has_grid && !is_preview) draw_grid(session, set);
    if (const std::optional<Cursor> ring = controller.ring(); ring && set == SetKind::mandelbrot && !is_preview)
      draw_marker(list, to_gui(*ring));
    list.PopClipRect();
  }
  if (controller.layout().is_split()) {
    const Pane& right = controller.layout().pane(SetKind::julia);
    list.AddLine(to_gui(right.top_left()), to_gui(Cursor(right.top_left().x, right.bottom_right().y)),
                 IM_COL32(16, 18, 25, 255), em(0.2F));
  }
  if (controller.is_over_ring()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (const auto box = controller.navigator().box()) {
    const ImVec2 from = to_gui(glm::min(box->first, box->second));
    const ImVec2 to = to_gui(glm::max(box->first, box->second));
    list.AddRectFilled(from, to, IM_COL32(255, 255, 255, 28));
    list.AddRect(from, to, IM_COL32(0, 0, 0, 160), 0, 0, 3);
    list.AddRect(from, to, IM_COL32_WHITE);
  }
  marks_.draw(session);
  if (session.morph_state == Morphing::off) {
    orbit_.draw(session);
    if (!session.overlays.caption.empty()) draw_foot_line(controller.layout().room(), session.overlays.caption, 1.25F);
  } else {
    draw_foot_line(controller.layout().room(),
                   session.morph_state == Morphing::leaving
                       ? "Finding the real place…"
                       : "Click keeps this step  ·  Right click undoes  ·  Enter flies there  ·  Esc leaves",
                   1);
  }
}

}  // namespace escapade::ui
