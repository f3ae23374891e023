#include <fmt/format.h>

#include <glm/common.hpp>

#include "app/explorer/panels/panels.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

ImVec2 on_screen(const Surface& surface, ScreenOffset offset) {
  constexpr double far = 8;
  // Far points are pulled in along their direction, so that the lines to them keep their slope.
  return to_gui(surface.cursor_at(scaled(offset, far / std::max({far, std::abs(offset.re), std::abs(offset.im)}))));
}

void draw_path(ImDrawList& list, const std::vector<ImVec2>& points) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    const int strength = 230 - static_cast<int>(170 * i / points.size());
    list.AddLine(points[i - 1], points[i], IM_COL32(0, 0, 0, strength / 3), em(0.18F));
    list.AddLine(points[i - 1], points[i], IM_COL32(255, 255, 255, strength / 2), em(0.07F));
  }
  for (const ImVec2 point : points) {
    list.AddCircleFilled(point, em(0.2F), IM_COL32(0, 0, 0, 200), 8);
    list.AddCircleFilled(point, em(0.13F), IM_COL32_WHITE, 8);
  }
}

std::string fate_text(const PointOrbit& orbit) {
  switch (orbit.fate) {
    case PointOrbit::Fate::escapes: return fmt::format("Escapes at step {}", orbit.number);
    case PointOrbit::Fate::cycles: return fmt::format("Period {}", orbit.number);
    default: return fmt::format("Still inside after {} steps", orbit.number);
  }
}

}  // namespace

void Overlay::draw(Workspace& space) {
  const Controller& controller = space.controller;
  const Surface& surface = controller.navigator().surface();
  const Scene& scene = controller.scene();
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  if (const auto box = controller.navigator().box()) {
    const ImVec2 from = to_gui(glm::min(box->first, box->second));
    const ImVec2 to = to_gui(glm::max(box->first, box->second));
    list.AddRectFilled(from, to, IM_COL32(255, 255, 255, 28));
    list.AddRect(from, to, IM_COL32(0, 0, 0, 160), 0, 0, 3);
    list.AddRect(from, to, IM_COL32_WHITE);
  }
  if (space.shows_panels && scene.set == SetKind::mandelbrot)
    draw_marker(list, on_screen(surface, scene.view.locate(scene.c)));

  const std::optional<Point> point = space.shows_orbit ? controller.pointed_at() : std::nullopt;
  if (!point) {
    orbit_.drop();
    return;
  }
  const Scene formula{.set = scene.set,
                      .view = scene.view,
                      .c = scene.c,
                      .iterations = space.status().limit,
                      .bailout = scene.bailout,
                      .formula = scene.formula};
  const PointOrbit* const orbit = orbit_.ask({formula, *point}, [formula, start = *point](const Watcher& watcher) {
    return trace_point(formula, start, std::max<std::int64_t>(formula.iterations.value_or(0), 20'000), watcher);
  });
  if (orbit == nullptr) return;
  // An orbit roams the whole set, so from a zoomed view it is drawn as if the whole set were on screen.
  const bool zoomed = scene.view.log2_zoom() > 4;
  const View frame = zoomed ? upright_home(scene.set, scene.formula) : scene.view;
  const Complex<double> centre = frame.centre.to_complex();
  std::vector<ImVec2> path;
  for (const Complex<double> z :
       std::span(orbit->first_points)
           .subspan(scene.set == SetKind::mandelbrot && orbit->first_points.size() > 1 ? 1 : 0)) {
    path.push_back(on_screen(surface, frame.screen_offset(normalised(z - centre))));
  }
  draw_path(list, path);
  // Not at the cursor, where it would cover the orbit.
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y - status_height() - margin()}, ImGuiCond_Always, {0.5F, 1});
  ImGui::Begin("orbit", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
  text(fate_text(*orbit) + (zoomed ? " (drawn at the scale of the whole set)" : ""));
  ImGui::End();
}

}  // namespace escapade::ui
