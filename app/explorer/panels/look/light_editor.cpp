#include "app/explorer/panels/look/parts.h"
#include "app/explorer/panels/number_field.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

/// Seen from above, on a sphere of radius 1.
Complex<float> place_on_sphere(const Lamp& lamp) {
  const double out = std::cos(radians(lamp.height));
  return complex_from<float>(Complex<double>{out * std::cos(radians(lamp.angle)), out * std::sin(radians(lamp.angle))});
}

/// A grey ball under the look's lamps, as a mesh of rings.
void shade_sphere(const Look& look, ImVec2 centre, float radius) {
  constexpr int rings = 20;
  constexpr int spokes = 48;
  LightingMap lighting = look.lighting();
  lighting.strength = 1;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PrimReserve(6 * rings * spokes, (rings + 1) * spokes);
  const unsigned first = list._VtxCurrentIdx;
  for (int ring = 0; ring <= rings; ++ring) {
    const auto tilt = static_cast<float>(radians(89.0 * ring / rings));
    lighting.steepness = std::tan(tilt);
    for (int spoke = 0; spoke < spokes; ++spoke) {
      const auto angle = static_cast<float>(radians(360.0 * spoke / spokes));
      const float out = radius * std::sin(tilt);
      list.PrimWriteVtx({centre.x + out * std::cos(angle), centre.y - out * std::sin(angle)},
                        ImGui::GetFontTexUvWhitePixel(),
                        to_gui(to_colour(lighting.lit({0.3F, 0.3F, 0.3F, 1}, angle, 0, 1))));
      if (ring == rings) continue;
      const int here = ring * spokes + spoke;
      const int beside = ring * spokes + (spoke + 1) % spokes;
      for (const int corner : {here, beside, here + spokes, beside, beside + spokes, here + spokes})
        list.PrimWriteIdx(static_cast<ImDrawIdx>(first + corner));
    }
  }
  list.AddCircle(centre, radius, ImGui::GetColorU32(ImGuiCol_Separator), 0, em(0.1F));
}

}  // namespace

void LightEditor::draw_sphere(Look& look, float side) {
  const ImVec2 centre{ImGui::GetCursorScreenPos().x + side / 2, ImGui::GetCursorScreenPos().y + side / 2};
  const float radius = side / 2 - em(0.4F);
  ImGui::InvisibleButton("sphere", {side, side});
  Gui::name_item("Lamp sphere");
  tip("Drag a lamp. The middle is overhead, and the rim is the horizon.");
  const Complex<float> cursor{(ImGui::GetMousePos().x - centre.x) / radius,
                              (centre.y - ImGui::GetMousePos().y) / radius};
  for (std::size_t i = 0; i < look.lamps.size() && ImGui::IsItemActivated(); ++i) {
    if (norm(place_on_sphere(look.lamps[i]) - cursor) < 0.04F) chosen_ = i;
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
    look.lamps[chosen_].angle = std::round(std::fmod(degrees(std::atan2(cursor.im, cursor.re)) + 360, 360));
    look.lamps[chosen_].height = std::round(degrees(std::acos(std::min(std::sqrt(norm(cursor)), 1.0F))));
  }
  shade_sphere(look, centre, radius);
  for (std::size_t i = 0; i < look.lamps.size(); ++i) {
    const Complex<float> own = place_on_sphere(look.lamps[i]);
    const ImVec2 place{centre.x + radius * own.re, centre.y - radius * own.im};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(place, em(0.34F), IM_COL32_BLACK);
    list.AddCircleFilled(place, em(0.26F), to_gui(look.lamps[i].colour));
    if (i == chosen_) list.AddCircle(place, em(0.45F), amber, 0, em(0.12F));
  }
}

void LightEditor::draw_lamp(Look& look) {
  Lamp& lamp = look.lamps[chosen_];
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::PushItemWidth(width);
  look_slider("#Light angle", lamp, &Lamp::angle, {0, 360, "from %.0f°"});
  look_slider("#Light height", lamp, &Lamp::height, {0, 90, "%.0f° up"});
  ImGui::PopItemWidth();
  colour_button("Lamp colour", lamp.colour, "The colour of the chosen lamp");
  second_half();
  look_slider("#Lamp strength", lamp, &Lamp::strength, {0, 3, "× %.2f"});
  const float half = share_of_row(2);
  ImGui::BeginDisabled(look.lamps.size() == most_lamps);
  if (button("+", half)) {
    look.lamps.push_back({std::fmod(lamp.angle + 510, 360), 25, 0.6, {120, 160, 255}});
    chosen_ = look.lamps.size() - 1;
  }
  tip("Add a lamp");
  ImGui::EndDisabled();
  ImGui::SameLine();
  ImGui::BeginDisabled(look.lamps.size() == 1);
  if (button("×", half)) look.lamps.erase(look.lamps.begin() + static_cast<std::ptrdiff_t>(std::exchange(chosen_, 0)));
  tip("Remove the chosen lamp");
  ImGui::EndDisabled();
}

void LightEditor::draw(Look& look) {
  chosen_ = std::min(chosen_, look.lamps.size() - 1);
  checkbox("Relief", look.has_relief, "Light the slopes round the set with the lamps");
  ImGui::BeginDisabled(!look.has_relief);
  ImGui::SameLine(em(5.4F));
  ImGui::SetNextItemWidth(-FLT_MIN);
  look_slider("#Relief strength", look, &Look::relief_strength, {0, 1, "%.2f"});
  draw_sphere(look, 4 * ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y);
  ImGui::SameLine();
  ImGui::BeginGroup();
  draw_lamp(look);
  ImGui::EndGroup();
  look_slider("Ambient", look, &Look::ambient, {0, 1, "%.2f"});
  look_slider("Softness", look, &Look::softness, {0, 1, "%.2f"});
  look_slider("Gloss", look, &Look::gloss, {0, 3, "%.2f"});
  look_slider("Shine", look, &Look::shine, {2, 200, "%.0f", Taper::logarithmic});
  look_slider("Metal", look, &Look::metal, {0, 1, "%.2f"});
  look_slider("Slope", look, &Look::slope, {0, 80, "%.0f°"});
  look_slider("Slope fade", look, &Look::slope_fade, {0, 300, "%.0f"});
  ImGui::EndDisabled();
  ImGui::Separator();
  checkbox("Lines", look.has_lines, "Draw lines along the filaments, in the colour of the set");
  ImGui::BeginDisabled(!look.has_lines);
  ImGui::SameLine(em(5.4F));
  ImGui::SetNextItemWidth(-FLT_MIN);
  look_slider("#Line width", look, &Look::line_width, {0.1, 20, "%.2f", Taper::logarithmic});
  ImGui::EndDisabled();
}

}  // namespace escapade::ui
