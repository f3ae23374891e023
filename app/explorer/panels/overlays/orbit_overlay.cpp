#include "app/explorer/panels/overlays/orbit_overlay.h"

#include <fmt/format.h>

#include "app/explorer/control/shown_orbit.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

constexpr std::size_t numbered_steps = 24;
/// More would hide the picture. The user can step further.
constexpr std::size_t usual_steps = 100;

/// Places points of the plane on a pane.
struct Plot {
  const Pane& pane;
  View view;

  ImVec2 operator()(Complex<double> z) const {
    constexpr double far = 8;
    const ScreenOffset offset = view.screen_offset(normalised(z - view.centre.to_complex()));
    // Far points are pulled in along their direction, so that the lines to them keep their slope.
    return to_gui(
        pane.surface.cursor_at(scaled(offset, far / std::max({far, std::abs(offset.re), std::abs(offset.im)}))));
  }
};

void draw_line(ImDrawList& list, ImVec2 from, ImVec2 to, int strength) {
  list.AddLine(from, to, IM_COL32(0, 0, 0, strength / 2), em(0.17F));
  list.AddLine(from, to, IM_COL32(255, 255, 255, strength), em(0.065F));
}

void draw_dot(ImDrawList& list, ImVec2 centre, float ems, ImU32 colour) {
  list.AddCircleFilled(centre, em(ems + 0.07F), IM_COL32(0, 0, 0, 220), 12);
  list.AddCircleFilled(centre, em(ems), colour, 12);
}

void draw_escape_circle(ImDrawList& list, const Plot& plot, double radius) {
  constexpr int dashes = 72;
  const auto at = [&](double dash) {
    return plot({radius * std::cos(radians(360 * dash / dashes)), radius * std::sin(radians(360 * dash / dashes))});
  };
  for (int dash = 0; dash < dashes; ++dash) draw_line(list, at(dash), at(dash + 0.6), 220);
  draw_caption(list, at(dashes * 0.43), {0.5F, 0.5F}, fmt::format("|z| = {:.3g}", radius));
}

/// A long path fades, so that it does not hide the picture. A number is left out where it would cover an earlier one.
void draw_path(ImDrawList& list, const std::vector<ImVec2>& points) {
  for (std::size_t i = points.size(); i-- > 1;)
    draw_line(list, points[i - 1], points[i],
              i <= numbered_steps ? 220 : 90 - static_cast<int>(60 * i / points.size()));
  for (std::size_t i = 0; i < points.size(); ++i)
    draw_dot(list, points[i], i <= numbered_steps ? 0.17F : 0.09F, IM_COL32_WHITE);
  std::vector<ImVec2> numbered;
  for (std::size_t i = 0; i < std::min(points.size(), numbered_steps + 1); ++i) {
    const auto is_near = [&](ImVec2 other) {
      return std::abs(other.x - points[i].x) < em(1.5F) && std::abs(other.y - points[i].y) < em(1.2F);
    };
    if (std::ranges::any_of(numbered, is_near)) continue;
    numbered.push_back(points[i]);
    draw_caption(list, {points[i].x + em(0.5F), points[i].y - em(0.25F)}, {0, 1}, std::to_string(i));
  }
}

std::string fate_text(const PointOrbit& orbit) {
  switch (orbit.fate) {
    case PointOrbit::Fate::escapes: return fmt::format("Leaves the circle at step {}", orbit.number);
    case PointOrbit::Fate::converges: return fmt::format("Converges at step {}", orbit.number);
    case PointOrbit::Fate::cycles: return fmt::format("Drawn to a cycle of period {}", orbit.number);
    case PointOrbit::Fate::lands:
      return fmt::format("Lands at step {} on a cycle of period {}", orbit.landing_step, orbit.number);
    default: return fmt::format("Still inside after {} steps", orbit.number);
  }
}

std::string step_text(std::size_t step, Complex<double> z) {
  const auto rounded = [](double part) {
    return Decimal::from_double(std::round(1e4 * std::clamp(part, -1e100, 1e100)) / 1e4);
  };
  return fmt::format("Step {}:  z = {}", step, complex_text({rounded(z.re), rounded(z.im)}, &Decimal::text));
}

}  // namespace

void OrbitOverlay::draw(Session& session) {
  const Controller& controller = session.controller;
  const std::optional<ShownOrbit> shown = shown_orbit(session.overlays, controller);
  if (!shown) {
    orbit_.drop();
    return;
  }
  Scene scene = shown->scene;
  scene.iterations = std::max<std::int64_t>(session.status().limit, 20'000);
  const PointOrbit* const orbit =
      orbit_.ask({scene, shown->point}, [scene, start = shown->point](const Watcher& watcher) {
        return trace_point(scene, start, scene.iterations.value_or(0), watcher);
      });
  if (orbit_.is_pending()) Gui::wake_within(Seconds(0.02));
  if (orbit == nullptr) return;

  std::span<const Complex<double>> points = orbit->first_points;
  std::string caption = fate_text(*orbit);
  std::optional<int>& last_step = session.overlays.last_step;
  if (last_step) {
    if (!orbit_.is_pending()) last_step = std::min(*last_step, static_cast<int>(points.size()) - 1);
    points = points.first(std::min(points.size(), static_cast<std::size_t>(*last_step) + 1));
    caption = step_text(points.size() - 1, points.back()) + "  ·  " + caption;
  } else {
    points = points.first(std::min(points.size(), usual_steps + 1));
  }
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  for (const SetKind set : shown->panes) {
    // An orbit roams the whole set, so from a zoomed view it is drawn as if the whole set were on screen.
    const View& view = controller.place().view_of(set);
    const bool is_zoomed = view.log2_zoom() > 4;
    const Plot plot{controller.layout().pane(set),
                    is_zoomed ? homes_.at(static_cast<std::size_t>(set)).of(set, scene.formula) : view};
    std::vector<ImVec2> path(points.size());
    std::ranges::transform(points, path.begin(), plot);
    list.PushClipRect(to_gui(plot.pane.top_left()), to_gui(plot.pane.bottom_right()));
    if (scene.formula.spec().has_bailout) draw_escape_circle(list, plot, scene.bailout);
    draw_path(list, path);
    if (last_step || session.overlays.is_pinned()) {
      const std::size_t pinned = scene.set == SetKind::mandelbrot && path.size() > 1 ? 1 : 0;
      draw_dot(list, last_step ? path.back() : path[pinned], 0.3F, IM_COL32(70, 255, 120, 255));
    }
    if (is_zoomed)
      draw_caption(list, {static_cast<float>(plot.pane.middle().x), em(4.8F)}, {0.5F, 0},
                   "(drawn at the scale of the whole set)");
    list.PopClipRect();
  }
  // Not at the cursor, where it would cover the orbit.
  draw_caption(list, {static_cast<float>(controller.layout().room().middle().x), em(3.4F)}, {0.5F, 0}, caption);
}

}  // namespace escapade::ui
