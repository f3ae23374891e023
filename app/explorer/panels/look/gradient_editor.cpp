#include "app/explorer/panels/look/parts.h"
#include "app/explorer/panels/number_field.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

/// With more than this, handles would cover one another.
constexpr std::size_t most_handles = 32;
constexpr int simplified_stops = 16;

std::size_t nearest_stop(const std::vector<Stop>& stops, double position) {
  return static_cast<std::size_t>(
      std::ranges::min_element(stops, {}, [position](const Stop& stop) { return std::abs(stop.position - position); }) -
      stops.begin());
}

/// Keeps the stops in order, and gives the stop's new index.
std::size_t insert_stop(std::vector<Stop>& stops, Stop stop) {
  const auto inserted = stops.insert(std::ranges::upper_bound(stops, stop.position, {}, &Stop::position), stop);
  return static_cast<std::size_t>(inserted - stops.begin());
}

void draw_handles(const std::vector<Stop>& stops, std::size_t chosen, ImVec2 corner, ImVec2 bar) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const ImVec2 centre{corner.x + bar.x * static_cast<float>(stops[i].position), corner.y + bar.y + em(0.15F)};
    list.AddCircleFilled(centre, em(i == chosen ? 0.5F : 0.38F), IM_COL32(255, 255, 255, i == chosen ? 255 : 170));
    list.AddCircleFilled(centre, em(i == chosen ? 0.36F : 0.3F), to_gui(stops[i].colour));
  }
}

void simplify(Palette& palette) {
  std::vector<Stop> stops;
  stops.reserve(simplified_stops);
  for (int i = 0; i < simplified_stops; ++i)
    stops.push_back(to_stop(1.0 * i / simplified_stops, palette.at(1.0 * i / simplified_stops)));
  palette.stops = std::move(stops);
}

}  // namespace

bool draw_gradient_editor(Palette& palette) {
  std::vector<Stop>& stops = palette.stops;
  const std::vector<Stop> before = stops;
  // The handles at its ends need room.
  const ImVec2 corner{ImGui::GetCursorScreenPos().x + em(0.5F), ImGui::GetCursorScreenPos().y};
  const ImVec2 bar{std::max(ImGui::GetContentRegionAvail().x - em(1), 1.0F), em(1.7F)};
  draw_palette(palette, corner, bar);
  ImGui::InvisibleButton("gradient", {bar.x + em(1), bar.y + em(0.7F)});
  if (stops.empty() || stops.size() > most_handles) {
    if (button("Simplify, to edit", -FLT_MIN)) simplify(palette);
    tip("Reduce the palette to a few stops that can be dragged");
    return stops != before;
  }
  tip("Drag a stop to move it. Click between stops to add one.");

  const ImGuiID stored = ImGui::GetID("chosen stop");
  std::size_t chosen = std::min(static_cast<std::size_t>(ImGui::GetStateStorage()->GetInt(stored)), stops.size() - 1);
  const double position = std::round(1000 * clamped((ImGui::GetMousePos().x - corner.x) / bar.x, 0, 1)) / 1000.0;
  if (ImGui::IsItemActivated()) {
    chosen = nearest_stop(stops, position);
    const bool missed = std::abs(stops[chosen].position - position) * bar.x > em(0.5F);
    if (missed && stops.size() < most_handles) chosen = insert_stop(stops, to_stop(position, palette.at(position)));
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
    const Stop moved{position, stops[chosen].colour, stops[chosen].opacity};
    stops.erase(stops.begin() + static_cast<std::ptrdiff_t>(chosen));
    chosen = insert_stop(stops, moved);
  }
  draw_handles(stops, chosen, corner, bar);
  colour_button("Stop", stops[chosen].colour, "The colour of the chosen stop");
  ImGui::SameLine();
  const float width = (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x - em(1.6F)) / 3;
  ImGui::SetNextItemWidth(width);
  double opacity = std::round(stops[chosen].opacity / 2.55);
  if (slider("#Stop opacity", opacity, 100, {0, 100, "%.0f%%", Taper::linear, 1}, "The opacity of the chosen stop"))
    stops[chosen].opacity = static_cast<std::uint8_t>(std::lround(2.55 * opacity));
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  const double even_place = static_cast<double>(chosen) / static_cast<double>(stops.size());
  if (Stop stop = stops[chosen];
      slider("#Stop position", stop.position, even_place, {0, 1, "%.3f"}, "Where the chosen stop is")) {
    stops.erase(stops.begin() + static_cast<std::ptrdiff_t>(chosen));
    chosen = insert_stop(stops, stop);
  }
  ImGui::SameLine();
  if (button("×###Remove", em(1.6F)) && stops.size() > 2)
    stops.erase(stops.begin() + static_cast<std::ptrdiff_t>(chosen));
  Gui::name_item("Remove");
  tip("Remove the chosen stop");
  ImGui::SameLine();
  if (button("Flip", width)) {
    std::ranges::reverse(stops);
    for (Stop& stop : stops) stop.position = 1 - stop.position;
  }
  tip("Run the palette the other way");
  ImGui::GetStateStorage()->SetInt(stored, static_cast<int>(chosen));
  return stops != before;
}

}  // namespace escapade::ui
