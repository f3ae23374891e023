#include <fmt/format.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "app/explorer/panels/sidebar/inset.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/text/text.h"

namespace escapade::ui {
namespace {

constexpr std::int64_t patience = 100'000;

float padding() { return std::round(em(0.3F)); }

std::string fate_of_start(const PointOrbit& orbit) {
  switch (orbit.fate) {
    case PointOrbit::Fate::escapes: return fmt::format("escapes at step {}", orbit.number);
    case PointOrbit::Fate::converges: return fmt::format("converges at step {}", orbit.number);
    case PointOrbit::Fate::undecided: return fmt::format("stays for {} steps at least", orbit.number);
    default: return fmt::format("is drawn to a cycle of period {}", orbit.number);
  }
}

/// What kind of set it is, and why.
std::pair<std::string, std::string> fate_texts(const Formula& formula, const PointOrbit& orbit) {
  if (!formula.is_power()) return {"With this c, the formula's start", fate_of_start(orbit)};
  const bool escapes = orbit.fate == PointOrbit::Fate::escapes;
  // With folds, the orbit of 0 does not decide whether the set is in one piece.
  std::string kind = formula.is_folded() ? "With folds, any shape can occur"
                     : escapes           ? "The Julia set of c is dust"
                                         : "The Julia set of c is in one piece";
  switch (orbit.fate) {
    case PointOrbit::Fate::escapes: return {kind, fmt::format("The orbit of 0 escapes at step {}", orbit.number)};
    case PointOrbit::Fate::cycles: return {kind, fmt::format("0 is drawn to a cycle of period {}", orbit.number)};
    case PointOrbit::Fate::lands: return {kind, fmt::format("0 lands on a cycle of period {}", orbit.number)};
    default:
      return {formula.is_folded() ? kind : "The Julia set of c seems whole",
              fmt::format("0 stays for {} steps at least", orbit.number)};
  }
}

bool button_on_picture(const char* words, const char* help) {
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_WindowBg));
  const bool is_pressed = ImGui::SmallButton(words);
  ImGui::PopStyleColor();
  Gui::name_item(words);
  tip(help);
  ImGui::SameLine();
  return is_pressed;
}

/// For a map that has been zoomed, or has left c behind.
void draw_map_buttons(Controller& controller, const View& home, ImVec2 corner, bool shows_c) {
  View& view = controller.inset_view();
  const View before = view;
  ImGui::SetCursorScreenPos({corner.x + padding(), corner.y + padding()});
  if (view != home && button_on_picture("Whole map", "Show the whole Mandelbrot set")) view = home;
  if (!shows_c && button_on_picture("Find c", "Centre the map on c")) view.centre = controller.c_goal();
  if (view != before) controller.inset_navigator().stop();
}

bool shows_map(const Session& session) {
  return session.settings.show_inset && !session.controller.layout().is_split();
}

Surface inset_surface(const Session& session) {
  const glm::dvec2 extent(inset_extent().x, inset_extent().y);
  const glm::ivec2 pixels = glm::round(extent * session.controller.layout().room().surface.pixels_per_unit());
  return {{static_cast<int>(extent.x), static_cast<int>(extent.y)}, {pixels.x, pixels.y}};
}

}  // namespace

ImVec2 inset_extent() { return {std::round(dock_width() - 2 * ImGui::GetStyle().WindowPadding.x), std::round(em(12))}; }

std::optional<Request> inset_request(const Session& session) {
  constexpr int samples = 4;
  if (!session.shows_panels || session.controller.layout().is_split()) return std::nullopt;
  const Size size = inset_surface(session).framebuffer;
  if (session.page() == Page::studio && session.morph && session.morph_state != Morphing::off)
    return Request{session.as_seen(), size, samples, session.morph->warp()};
  if (session.page() == Page::explore && shows_map(session))
    return Request{session.controller.inset_scene(), size, samples};
  return std::nullopt;
}

ImVec2 draw_inset_picture(const InsetPicture& picture) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 end{corner.x + inset_extent().x, corner.y + inset_extent().y};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Canvas& canvas = picture.canvas;
  if (canvas.picture().shown)
    list.AddImageRounded(to_gui(canvas.picture().texture), corner, end, {0, 0}, {1, 1}, IM_COL32_WHITE, padding());
  const bool has_failed = !canvas.picture().status.failure.empty();
  if (has_failed || canvas.route() != picture.main_route)
    draw_caption(list, {corner.x + em(0.5F), end.y - padding()}, {0, 1}, has_failed ? "Stopped" : canvas.route_name());
  return corner;
}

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

void Inset::draw(Session& session, const InsetPicture& picture) {
  ImGui::BeginChild("inset", {0, inset_extent().y}, false,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  if (shows_map(session)) {
    draw_map(session, picture);
  } else if (session.controller.layout().is_split()) {
    note("Both sets are in view. Drag the ring on the left to choose c.");
  } else if (button("Show the map", -FLT_MIN)) {
    session.settings.show_inset = true;
  }
  ImGui::EndChild();
  draw_fate(session);
}

void Inset::draw_map(Session& session, const InsetPicture& picture) {
  Controller& controller = session.controller;
  const bool is_map = controller.scene().set == SetKind::julia;
  const ImVec2 extent = inset_extent();
  const Surface surface = inset_surface(session);
  controller.inset_navigator().set_surface(surface);

  const ImVec2 corner = draw_inset_picture(picture);
  const Cursor origin{corner.x, corner.y};
  const Cursor marker = surface.cursor_at(controller.inset_view().locate(controller.c_goal()));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::SetCursorScreenPos({corner.x + extent.x - em(1.9F), corner.y + padding()});
  if (button_on_picture("×", "Close this picture")) session.settings.show_inset = false;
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
  const bool is_embedded = !is_map && controller.inset_scene().view != controller.inset_view();
  if (ImGui::IsMousePosValid() && !is_embedded)
    interact(session, Cursor(ImGui::GetMousePos().x, ImGui::GetMousePos().y) - origin, marker);
  tip(is_map ? "The map of c. Drag the ring, or click, to choose c. Drag elsewhere to pan, and use the wheel to zoom."
      : is_embedded ? "The Julia set of the point under the cursor, where it mirrors this view"
                    : "The Julia set of the point under the cursor",
      is_embedded ? shortcut_text(Action::dive) + " goes there" : shortcut_text(Action::swap) + " swaps the two");
}

void Inset::draw_fate(const Session& session) {
  const Controller& controller = session.controller;
  const Scene& scene = controller.scene();
  const bool is_of_cursor = scene.set == SetKind::mandelbrot && shows_map(session);
  const Scene question{.c = is_of_cursor ? controller.inset_scene().c : scene.c,
                       .bailout = scene.formula.is_power() ? 2 : scene.bailout,
                       .formula = scene.formula};
  const PointOrbit* const orbit =
      fate_.ask(question, [question](const Watcher& watcher) { return trace_critical(question, patience, watcher); });
  if (fate_.is_pending()) Gui::wake_within(Seconds(0.1));
  auto [kind, reason] = orbit != nullptr ? fate_texts(scene.formula, *orbit) : std::pair<std::string, std::string>();
  if (is_of_cursor) kind = replaced(kind, "The Julia set of c", "This Julia set");
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.1F)});
  text(kind);
  ImGui::TextDisabled("%s", reason.c_str());
  ImGui::PopStyleVar();
  ImGui::EndGroup();
  tip("Without folds, a Julia set is in one piece exactly when the orbit of 0 never escapes");
}

}  // namespace escapade::ui
