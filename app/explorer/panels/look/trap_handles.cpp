#include <numbers>

#include "app/explorer/panels/handle.h"
#include "app/explorer/panels/look/parts.h"
#include "app/explorer/panels/widgets.h"
#include "render/scene/look/numbers.h"

namespace escapade::ui {
namespace {

/// A trap lies in the plane of z, which is far larger than a zoomed view. There it is shown as on the whole of that.
View view_for_traps(const Scene& scene) {
  const bool shows_whole =
      scene.set == SetKind::julia && scene.view.log2_zoom() < 1.5 && norm(scene.view.locate({})) < 0.2;
  return shows_whole ? scene.view : View{};
}

/// In the trap's own units, as pairs of points.
std::vector<Complex<double>> outline_of(const Layer& layer) {
  std::vector<Complex<double>> ends;
  const TrapShape shape = layer.reads(Source::trap) ? layer.shape : TrapShape::square;
  const auto add_polygon = [&ends](int sides, double radius) {
    for (int i = 0; i < 2 * sides; ++i) {
      const int corner = (i + 1) / 2;
      const double angle = std::numbers::pi * (2 * corner + 1) / sides;
      ends.push_back({radius * std::cos(angle), radius * std::sin(angle)});
    }
  };
  if (shape == TrapShape::ring) add_polygon(48, 0.5);
  if (shape == TrapShape::square) add_polygon(4, std::sqrt(0.5));
  if (shape == TrapShape::lattice) add_polygon(4, std::numbers::sqrt2);
  if (shape == TrapShape::cross || shape == TrapShape::lattice) ends.insert(ends.end(), {{0, -1}, {0, 1}});
  const bool has_axis = shape == TrapShape::cross || shape == TrapShape::line || shape == TrapShape::lattice;
  ends.insert(ends.end(), {{has_axis ? -1.0 : 0.0, 0}, {has_axis ? 1 : 0.5, 0}});
  return ends;
}

}  // namespace

void draw_trap_handles(Layer& layer, const Session& session) {
  const Pane& pane = session.controller.pane();
  const HandlePlane plane(pane, view_for_traps(session.controller.scene()));
  const Complex<double> centre{layer.trap_re, layer.trap_im};
  const Complex<double> axis = scaled(
      Complex<double>{std::cos(radians(layer.trap_angle)), std::sin(radians(layer.trap_angle))}, layer.trap_size);
  const auto place_of = [&](Complex<double> own) { return plane.place_of(centre + own * axis); };

  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.PushClipRect(to_gui(pane.top_left()), to_gui(pane.bottom_right()));
  const std::vector<Complex<double>> ends = outline_of(layer);
  for (const auto& [colour, width] : {std::pair(IM_COL32(0, 0, 0, 170), 0.24F), {amber, 0.09F}}) {
    for (std::size_t i = 0; i < ends.size(); i += 2)
      list.AddLine(place_of(ends[i]), place_of(ends[i + 1]), colour, em(width));
  }
  list.PopClipRect();

  const auto set = [&layer](double Layer::* member, double value, double steps) {
    const Number<Layer>& number = number_of(layer, member);
    layer.*member = std::clamp(std::round(value * steps) / steps, number.least, number.most);
  };
  const Complex<double> cursor = plane.at(ImGui::GetMousePos());
  if (drag_handle("Trap centre", place_of({}), pane, "Drag to move the trap")) {
    set(&Layer::trap_re, cursor.re, 1000);
    set(&Layer::trap_im, cursor.im, 1000);
  }
  if (drag_handle("Trap rim", place_of({0.5, 0}), pane, "Drag to size and turn the trap")) {
    const Complex<double> arm = cursor - centre;
    set(&Layer::trap_size, 2 * std::sqrt(norm(arm)), 1000);
    set(&Layer::trap_angle, degrees(std::atan2(arm.im, arm.re)), 10);
  }
}

}  // namespace escapade::ui
