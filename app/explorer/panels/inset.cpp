#include <fmt/format.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "app/explorer/panels/panels.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

constexpr std::int64_t patience = 100'000;

ImVec2 picture_extent() { return {std::round(em(15)), std::round(em(11.25F))}; }

std::string fate_text(const Formula& formula, const PointOrbit* orbit) {
  if (orbit == nullptr) return "…";
  // With folds, the orbit of 0 does not decide whether the set is in one piece.
  if (formula.is_folded()) {
    if (orbit->fate == PointOrbit::Fate::undecided) return "0 stays; no cycle found";
    return fmt::format("0 {} {}", orbit->fate == PointOrbit::Fate::escapes ? "escapes at step" : "has period",
                       orbit->number);
  }
  switch (orbit->fate) {
    case PointOrbit::Fate::escapes: return fmt::format("Dust: 0 escapes at step {}", orbit->number);
    case PointOrbit::Fate::cycles: return fmt::format("Connected, with period {}", orbit->number);
    default: return "Likely connected; no cycle found";
  }
}

}  // namespace

Size Inset::size(const Workspace& space) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  if (!space.shows_panels || !space.settings.show_inset || screen.x < em(36) || screen.y < em(17)) return {};
  const glm::dvec2 pixels =
      glm::dvec2(picture_extent().x, picture_extent().y) * space.controller.navigator().surface().pixels_per_unit();
  return {static_cast<int>(std::lround(pixels.x)), static_cast<int>(std::lround(pixels.y))};
}

void Inset::interact(Workspace& space, Cursor cursor, Cursor marker) {
  Controller& controller = space.controller;
  Navigator& navigator = controller.inset_navigator();
  View& view = controller.inset_view();
  const ImGuiIO& io = ImGui::GetIO();
  const bool is_map = controller.scene().set == SetKind::julia;
  const ScreenOffset offset = navigator.surface().offset_of(cursor);
  if (ImGui::IsItemActivated()) {
    holds_marker_ = is_map && (glm::distance(cursor, marker) < em(0.8F) || ImGui::IsMouseDown(ImGuiMouseButton_Right));
    navigator.press(holds_marker_ ? Drag::none : Drag::pan, cursor);
  }
  const bool has_moved = io.MouseDragMaxDistanceSqr[0] >= 9 || ImGui::IsMouseDown(ImGuiMouseButton_Right);
  if (ImGui::IsItemActive() && has_moved) {
    navigator.move(cursor, view);
    if (holds_marker_) controller.set_c(view.point_at(offset));
  }
  if (ImGui::IsItemDeactivated()) {
    navigator.release(view);
    if (is_map && !has_moved && !holds_marker_) controller.set_c(view.point_at(offset));
  }
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) navigator.zoom(0.5 * io.MouseWheel, offset, view);
}

void Inset::draw(Workspace& space, const Canvas& canvas) {
  Controller& controller = space.controller;
  const bool is_map = controller.scene().set == SetKind::julia;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 extent = picture_extent();
  const Surface surface{{static_cast<int>(extent.x), static_cast<int>(extent.y)}, size(space)};
  controller.inset_navigator().set_surface(surface);

  const float padding = std::round(em(0.3F));
  ImGui::SetNextWindowPos({std::round(screen.x - margin()), std::round(screen.y - status_height() - margin())},
                          ImGuiCond_Always, {1, 1});
  ImGui::SetNextWindowSize({extent.x + 2 * padding, std::round(extent.y + 2 * padding + em(1.6F))});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
  ImGui::Begin("inset", nullptr, fixed_window | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 end{corner.x + extent.x, corner.y + extent.y};
  const Cursor origin{corner.x, corner.y};
  const Cursor marker = surface.cursor_at(controller.inset_view().locate(controller.c_goal()));
  ImGui::InvisibleButton("picture", extent, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  Gui::name_item("inset");
  if (ImGui::IsMousePosValid())
    interact(space, Cursor(ImGui::GetMousePos().x, ImGui::GetMousePos().y) - origin, marker);
  tip(is_map ? "The map of c. Drag the ring, or click, to choose c. Drag elsewhere to pan, and use the wheel to zoom."
             : "The Julia set of the point under the cursor",
      shortcut_text(Action::swap) + " swaps the two");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (canvas.picture().shown)
    list.AddImageRounded(to_gui(canvas.picture().texture), corner, end, {0, 0}, {1, 1}, IM_COL32_WHITE, padding);
  // A c that is off the map waits at its edge.
  if (is_map) draw_marker(list, to_gui(origin + glm::clamp(marker, Cursor(0), Cursor(extent.x, extent.y))));

  const Point c = is_map ? controller.scene().c : controller.inset_scene().c;
  ImGui::SetCursorPosX(2 * padding);
  const std::string& failure = canvas.picture().status.failure;
  if (!failure.empty() || canvas.route() != space.canvas.route()) {
    ImGui::TextDisabled("%s", failure.empty() ? canvas.route_name() : "Stopped");
    tip(failure.empty() ? canvas.fallback_reason() : failure);
    ImGui::SameLine();
  }
  const Formula formula = controller.scene().formula;
  text(fate_text(formula, fate_.ask({formula, c}, [formula, c](const Watcher& watcher) {
    return trace_critical(formula, c, patience, watcher);
  })));
  tip("Without folds, a Julia set is in one piece exactly when the orbit of 0 never escapes");
  ImGui::End();
}

}  // namespace escapade::ui
