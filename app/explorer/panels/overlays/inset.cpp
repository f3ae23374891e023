#include <fmt/format.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "app/explorer/panels/overlays/inset.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

constexpr std::int64_t patience = 100'000;

ImVec2 picture_extent() { return {std::round(em(15)), std::round(em(11.25F))}; }

float padding() { return std::round(em(0.3F)); }

/// What kind of set it is, and why.
std::pair<std::string, std::string> fate_texts(const Formula& formula, const PointOrbit& orbit) {
  const bool escapes = orbit.fate == PointOrbit::Fate::escapes;
  // With folds, the orbit of 0 does not decide whether the set is in one piece.
  std::string kind = formula.is_folded() ? "With folds, any shape can occur"
                     : escapes           ? "Dust: the set is in countless pieces"
                                         : "The set is in one piece";
  switch (orbit.fate) {
    case PointOrbit::Fate::escapes: return {kind, fmt::format("The orbit of 0 escapes at step {}", orbit.number)};
    case PointOrbit::Fate::cycles: return {kind, fmt::format("0 is drawn to a cycle of period {}", orbit.number)};
    case PointOrbit::Fate::lands: return {kind, fmt::format("0 lands on a cycle of period {}", orbit.number)};
    default:
      return {formula.is_folded() ? kind : "The set is likely in one piece",
              fmt::format("0 stays for {} steps at least", orbit.number)};
  }
}

/// For a map that has been zoomed, or has left c behind.
void draw_map_buttons(Controller& controller, const View& home, ImVec2 corner, bool shows_c) {
  View& view = controller.inset_view();
  const auto small_button = [&](const char* words, const char* help) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_WindowBg));
    const bool is_pressed = ImGui::SmallButton(words);
    ImGui::PopStyleColor();
    Gui::name_item(words);
    tip(help);
    ImGui::SameLine();
    if (is_pressed) controller.inset_navigator().stop();
    return is_pressed;
  };
  ImGui::SetCursorScreenPos({corner.x + padding(), corner.y + padding()});
  if (view != home && small_button("Whole map", "Show the whole Mandelbrot set")) view = home;
  if (!shows_c && small_button("Find c", "Centre the map on c")) view.centre = controller.c_goal();
}

}  // namespace

Size Inset::size(const Session& session) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  if (!session.shows_panels || !session.settings.show_inset || session.controller.layout().is_split() ||
      screen.x < em(36) || screen.y < em(17))
    return {};
  const glm::dvec2 pixels =
      glm::dvec2(picture_extent().x, picture_extent().y) * session.controller.navigator().surface().pixels_per_unit();
  return {static_cast<int>(std::lround(pixels.x)), static_cast<int>(std::lround(pixels.y))};
}

float Inset::width() { return picture_extent().x + 2 * padding(); }

void Inset::interact(Session& session, Cursor cursor, Cursor marker) {
  Controller& controller = session.controller;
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
    if (is_map && !has_moved && !holds_marker_) controller.set_c(view.point_at(offset), CChange::jump);
  }
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) navigator.zoom(0.5 * io.MouseWheel, offset, view);
}

void Inset::draw(Session& session, const Canvas& canvas, Route main_route) {
  Controller& controller = session.controller;
  const bool is_map = controller.scene().set == SetKind::julia;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 extent = picture_extent();
  const Surface surface{{static_cast<int>(extent.x), static_cast<int>(extent.y)}, size(session)};
  controller.inset_navigator().set_surface(surface);

  ImGui::SetNextWindowPos({std::round(screen.x - margin()), std::round(screen.y - status_height() - margin())},
                          ImGuiCond_Always, {1, 1});
  ImGui::SetNextWindowSize({width(), std::round(extent.y + 2 * padding() + em(2.75F))});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding(), padding()});
  ImGui::Begin("inset", nullptr, fixed_window | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 end{corner.x + extent.x, corner.y + extent.y};
  const Cursor origin{corner.x, corner.y};
  const Cursor marker = surface.cursor_at(controller.inset_view().locate(controller.c_goal()));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (canvas.picture().shown)
    list.AddImageRounded(to_gui(canvas.picture().texture), corner, end, {0, 0}, {1, 1}, IM_COL32_WHITE, padding());
  // A c that is off the map waits at its edge.
  const Cursor on_map = glm::clamp(marker, Cursor(0), Cursor(extent.x, extent.y));
  if (is_map) {
    draw_marker(list, to_gui(origin + on_map));
    draw_map_buttons(controller, home_.of(SetKind::mandelbrot, controller.scene().formula), corner, on_map == marker);
  }

  // After the buttons on it, since the first item under the cursor takes it.
  ImGui::SetCursorScreenPos(corner);
  ImGui::InvisibleButton("picture", extent, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  Gui::name_item("inset");
  const ImVec2 below = ImGui::GetCursorScreenPos();
  const bool is_embedded = !is_map && controller.inset_scene().view != controller.inset_view();
  if (ImGui::IsMousePosValid() && !is_embedded)
    interact(session, Cursor(ImGui::GetMousePos().x, ImGui::GetMousePos().y) - origin, marker);
  tip(is_map ? "The map of c. Drag the ring, or click, to choose c. Drag elsewhere to pan, and use the wheel to zoom."
      : is_embedded ? "The Julia set of the point under the cursor, where it mirrors this view"
                    : "The Julia set of the point under the cursor",
      is_embedded ? shortcut_text(Action::dive) + " goes there" : shortcut_text(Action::swap) + " swaps the two");

  const Point c = is_map ? controller.scene().c : controller.inset_scene().c;

  const std::string& failure = canvas.picture().status.failure;
  if (!failure.empty() || canvas.route() != main_route) {
    ImGui::SetCursorScreenPos({corner.x + padding(), end.y - em(1.3F)});
    text(failure.empty() ? canvas.route_name() : "Stopped");
    tip(failure.empty() ? canvas.fallback_reason() : failure);
  }
  ImGui::SetCursorScreenPos({below.x + padding(), below.y});
  draw_fate(controller.scene(), c);
  ImGui::End();
}

void Inset::draw_fate(const Scene& scene, const Point& c) {
  const Scene question{.c = c, .bailout = scene.bailout, .formula = scene.formula};
  const PointOrbit* const orbit =
      fate_.ask(question, [question](const Watcher& watcher) { return trace_critical(question, patience, watcher); });
  if (fate_.is_pending()) Gui::wake_within(Seconds(0.1));
  if (orbit == nullptr) return;
  const auto [kind, reason] = fate_texts(scene.formula, *orbit);
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.1F)});
  text(kind);
  ImGui::TextDisabled("%s", reason.c_str());
  ImGui::PopStyleVar();
  ImGui::EndGroup();
  tip("Without folds, a Julia set is in one piece exactly when the orbit of 0 never escapes");
}

void Inset::draw_caption(const Session& session) {
  if (session.shows_keys) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  begin_floating("fate", {screen.x - margin(), screen.y - status_height() - margin()}, {1, 1});
  draw_fate(session.controller.scene(), session.controller.scene().c);
  ImGui::End();
}

}  // namespace escapade::ui
