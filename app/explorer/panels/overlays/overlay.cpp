#include <fmt/format.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <glm/common.hpp>

#include "app/explorer/panels/overlays/overlay.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

ImVec2 on_screen(const Surface& surface, ScreenOffset offset) {
  constexpr double far = 8;
  // Far points are pulled in along their direction, so that the lines to them keep their slope.
  return to_gui(surface.cursor_at(scaled(offset, far / std::max({far, std::abs(offset.re), std::abs(offset.im)}))));
}

void draw_dot(ImDrawList& list, ImVec2 centre, float ems, ImU32 colour) {
  list.AddCircleFilled(centre, em(ems + 0.09F), IM_COL32(0, 0, 0, 220), 12);
  list.AddCircleFilled(centre, em(ems), colour, 12);
}

/// A long path fades, and is drawn more thinly, so that it does not hide the picture.
void draw_path(ImDrawList& list, const std::vector<ImVec2>& points) {
  constexpr std::size_t bold_steps = 24;
  for (std::size_t i = points.size(); i-- > 1;) {
    const bool is_bold = i <= bold_steps;
    const int strength = is_bold ? 240 : 130 - static_cast<int>(90 * i / points.size());
    list.AddLine(points[i - 1], points[i], IM_COL32(0, 0, 0, strength * 2 / 3), em(is_bold ? 0.28F : 0.16F));
    list.AddLine(points[i - 1], points[i], IM_COL32(255, 255, 255, strength), em(is_bold ? 0.12F : 0.07F));
  }
  for (std::size_t i = 0; i < points.size(); ++i)
    draw_dot(list, points[i], i <= bold_steps ? 0.22F : 0.13F, IM_COL32_WHITE);
}

std::string fate_text(const PointOrbit& orbit) {
  switch (orbit.fate) {
    case PointOrbit::Fate::escapes: return fmt::format("Escapes at step {}", orbit.number);
    case PointOrbit::Fate::cycles: return fmt::format("Drawn to a cycle of period {}", orbit.number);
    case PointOrbit::Fate::lands:
      return fmt::format("Lands at step {} on a cycle of period {}", orbit.landing_step, orbit.number);
    default: return fmt::format("Still inside after {} steps", orbit.number);
  }
}

std::string step_text(int step, Complex<double> z) {
  const auto rounded = [](double part) {
    return Decimal::from_double(std::round(1e4 * std::clamp(part, -1e100, 1e100)) / 1e4);
  };
  return fmt::format("Step {}:  z = {}", step, complex_text({rounded(z.re), rounded(z.im)}, &Decimal::text));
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
    draw_caption(list, {static_cast<float>(pane.right) - margin(), y}, {1, 0}, line);
    y += em(1.25F);
  }
}

void Overlay::draw_orbit(Session& session) {
  const Controller& controller = session.controller;
  std::optional<PinnedOrbit> hovered;
  if (const auto point = session.shows_orbit ? controller.pointed_at() : std::nullopt)
    hovered = {controller.pointed_set(), *point, {}};
  std::optional<PinnedOrbit>& chosen = session.pinned_orbit ? session.pinned_orbit : hovered;
  if (!chosen || (chosen->set != controller.scene().set && !controller.layout().is_split())) {
    orbit_.drop();
    return;
  }
  Scene scene = controller.place().scene_of(chosen->set);
  scene.look = {};
  scene.iterations = std::max<std::int64_t>(session.status(scene.set).limit, 20'000);
  const PointOrbit* const orbit =
      orbit_.ask({scene, chosen->point}, [scene, start = chosen->point](const Watcher& watcher) {
        return trace_point(scene, start, scene.iterations.value_or(0), watcher);
      });
  if (orbit_.is_pending()) Gui::wake_within(Seconds(0.02));
  if (orbit == nullptr) return;

  std::span<const Complex<double>> points = orbit->first_points;
  std::string caption = fate_text(*orbit);
  if (std::optional<int>& step = chosen->step) {
    if (!orbit_.is_pending()) step = std::min(*step, static_cast<int>(points.size()) - 1);
    points = points.first(std::min(points.size(), static_cast<std::size_t>(*step) + 1));
    caption = step_text(static_cast<int>(points.size()) - 1, points.back()) + "  ·  " + caption;
  } else if (scene.set == SetKind::mandelbrot && points.size() > 1) {
    points = points.subspan(1);
  }
  // An orbit roams the whole set, so from a zoomed view it is drawn as if the whole set were on screen.
  const bool is_zoomed = scene.view.log2_zoom() > 4;
  const View frame = is_zoomed ? home_.of(scene.set, scene.formula) : scene.view;
  const Pane& pane = controller.layout().pane(scene.set);
  std::vector<ImVec2> path;
  for (const Complex<double> z : points)
    path.push_back(on_screen(pane.surface, frame.screen_offset(normalised(z - frame.centre.to_complex()))));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.PushClipRect(to_gui(pane.top_left()), to_gui(pane.bottom_right()));
  draw_path(list, path);
  if (session.pinned_orbit)
    draw_dot(list, chosen->step ? path.back() : path.front(), 0.38F, IM_COL32(70, 255, 120, 255));
  // Not at the cursor, where it would cover the orbit.
  draw_caption(list, {static_cast<float>(pane.middle().x), em(3.4F)}, {0.5F, 0},
               caption + (is_zoomed ? "\n(drawn at the scale of the whole set)" : ""));
  list.PopClipRect();
}

void Overlay::draw(Session& session) {
  const Controller& controller = session.controller;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  for (const SetKind set : controller.shown_sets()) {
    const Pane& pane = controller.layout().pane(set);
    list.PushClipRect(to_gui(pane.top_left()), to_gui(pane.bottom_right()));
    if (session.shows_grid) draw_grid(session, set);
    if (const std::optional<Cursor> ring = controller.ring(); ring && set == SetKind::mandelbrot)
      draw_marker(list, to_gui(*ring));
    list.PopClipRect();
  }
  if (controller.layout().is_split()) {
    const Pane& right = controller.layout().pane(SetKind::julia);
    list.AddLine(to_gui(right.top_left()), to_gui(Cursor(right.left, right.bottom_right().y)),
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
  draw_orbit(session);
}

}  // namespace escapade::ui
