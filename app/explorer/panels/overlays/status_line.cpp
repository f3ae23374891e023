#include <fmt/format.h>

#include "app/explorer/panels/overlays/status_line.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

/// Rounded to what the view can tell apart. Of a long number, the first and last digits say most.
std::string coordinate_text(const Decimal& value, const View& view) {
  const long places = view.places() - 8;
  const std::string full = Decimal::rounded(value.to_big(4 * places + 64), places).text();
  return full.size() <= 18 ? full : full.substr(0, 7) + "…" + full.substr(full.size() - 8);
}

std::string point_text(const Point& point, const View& view) {
  return complex_text(point, [&view](const Decimal& part) { return coordinate_text(part, view); });
}

std::string progress_text(Stage stage, double share) {
  if (stage == Stage::settled) return "Done";
  if (stage == Stage::failed) return "Stopped";
  return fmt::format("{} {:.0f}%", stage == Stage::reference ? "Reference" : "Rendering", 100 * share);
}

}  // namespace

void draw_status_line(const Session& session, const Canvas& canvas, Seconds frame_time) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const View& view = session.controller.place().view_of(session.controller.pointed_set());
  const RenderStatus& status = session.status();
  ImGui::SetNextWindowPos({0, screen.y - status_height()});
  ImGui::SetNextWindowSize({screen.x, status_height()});
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {margin(), (status_height() - em(1)) / 2});
  ImGui::Begin("status", nullptr, fixed_window | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(2);
  if (status.is_busy()) {
    const ImVec2 corner = ImGui::GetWindowPos();
    ImGui::GetWindowDrawList()->AddRectFilled(corner,
                                              {screen.x * static_cast<float>(session.progress()), corner.y + em(0.12F)},
                                              ImGui::GetColorU32(ImGuiCol_SliderGrab));
  }

  // Each part has a column, so that the line holds still while the numbers change.
  float column = margin();
  const auto part = [&column](const std::string& words, float width, std::string_view help) {
    ImGui::SetCursorPosX(column);
    text(words);
    tip(help);
    ImGui::SameLine();
    column = std::max(column + em(width), ImGui::GetCursorPosX() + em(0.5F));
  };
  part(point_text(session.controller.pointed_at().value_or(view.centre), view), view.places() > 20 ? 19 : 12,
       "The point under the cursor, or else the centre");
  part("Zoom " + short_zoom(view), 7.5F, "The view is 4 / zoom high");
  part(fmt::format("{:.1f} ms", 1e3 * frame_time.count()), 3.8F, "The time that the last frame took");
  part(progress_text(status.stage, session.progress()), 7.2F,
       status.failure.empty() ? "The picture is refined until there is nothing left to do" : status.failure);
  const std::string& reason = canvas.fallback_reason();
  std::string details = canvas.backend().device;
  if (!reason.empty()) details += "\n" + reason;
  for (const std::string& passed_over : canvas.backend().passed_over) details += "\n" + passed_over;
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
  part(fmt::format("{} · {} · {}", canvas.route_name(), status.arithmetic.name(),
                   reason.empty() ? canvas.backend().device : reason),
       0, details);
  const float hint = screen.x - ImGui::CalcTextSize("F1: controls").x - margin();
  if (hint > std::exchange(column, hint)) part("F1: controls", 0, binding_of(Action::help).description);
  ImGui::PopStyleColor();
  ImGui::End();
}

}  // namespace escapade::ui
