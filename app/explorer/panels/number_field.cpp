#include "app/explorer/panels/number_field.h"

#include <fmt/format.h>
#include <fmt/printf.h>

namespace escapade::ui {
namespace {

struct Shown {
  std::string brief;
  std::string exact;            ///< What there is to edit.
  std::optional<double> share;  ///< Of its range, for a mark under the digits.
};

struct Use {
  enum class Kind : std::uint8_t { none, taken_hold_of, dragged, typed, reset } kind = Kind::none;
  double pixels = 0;  ///< Of this frame's drag, weighted by the keys that are held.
  std::string text;
};

void draw_number(const Shown& shown) {
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImGuiCol back = ImGui::IsItemActive()    ? ImGuiCol_FrameBgActive
                        : ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered
                                                 : ImGuiCol_FrameBg;
  list.AddRectFilled(low, high, ImGui::GetColorU32(back), ImGui::GetStyle().FrameRounding);
  if (shown.share) {
    const float left = low.x + em(0.35F);
    const float x = std::lerp(left, high.x - em(0.35F), static_cast<float>(*shown.share));
    list.AddRectFilled({left, high.y - em(0.13F)}, {x, high.y}, ImGui::GetColorU32(ImGuiCol_SliderGrab));
    list.AddRectFilled({x - em(0.25F), high.y - em(0.26F)}, {x + em(0.25F), high.y + em(0.06F)},
                       ImGui::GetColorU32(ImGuiCol_CheckMark), em(0.12F));
  }
  const std::string words = end_within(shown.brief, high.x - low.x - em(0.3F));
  const ImVec2 size = ImGui::CalcTextSize(words.c_str());
  list.AddText({std::round((low.x + high.x - size.x) / 2), std::round((low.y + high.y - size.y) / 2)},
               ImGui::GetColorU32(ImGuiCol_Text), words.c_str());
}

Use number_field(const char* words, const Shown& shown, std::string_view help, std::string_view shortcut) {
  enum Typing : std::uint8_t { no, asked_for, under_way };
  constexpr float click_slack = 3;
  label(words);
  const std::string id = std::string("##") + words;
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID typing = ImGui::GetID((id + " typing").c_str());
  if (storage.GetInt(typing) != no) {
    if (storage.GetInt(typing) == asked_for) ImGui::SetKeyboardFocusHere();
    const std::optional<std::string> typed = text_field((id + " text").c_str(), shown.exact);
    Gui::name_item(words);
    const bool has_ended = typed || ImGui::IsItemDeactivated();
    storage.SetInt(typing, has_ended ? no : under_way);
    return typed ? Use{Use::Kind::typed, 0, *typed} : Use{};
  }

  ImGui::InvisibleButton(id.c_str(), {std::max(ImGui::CalcItemWidth(), 1.0F), ImGui::GetFrameHeight()});
  Gui::name_item(words);
  draw_number(shown);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  tip(help, fmt::format("{}{}Drag; Shift is finer, Ctrl coarser.\nClick to type. Right click to reset.", shortcut,
                        shortcut.empty() ? "" : "\n"));
  const ImGuiIO& io = ImGui::GetIO();
  const bool has_moved = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > click_slack * click_slack;
  if (ImGui::IsItemDeactivated() && !has_moved) storage.SetInt(typing, asked_for);
  if (ImGui::IsItemActivated()) return {Use::Kind::taken_hold_of};
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) return {Use::Kind::reset};
  if (!ImGui::IsItemActive() || !has_moved || io.MouseDelta.x == 0) return {};
  const double weight = Gui::modifiers().shift ? 0.1 : Gui::modifiers().control ? 5 : 1;
  return {Use::Kind::dragged, weight * io.MouseDelta.x * Gui::font_pixels(1) / em(1)};
}

/// Of a long number, the first and last digits say most.
std::string first_and_last(const std::string& digits) {
  return digits.size() <= 22 ? digits : fmt::format("{}…{}", digits.substr(0, 11), digits.substr(digits.size() - 8));
}

void use_c_field(Controller& controller, Field field, const Use& use) {
  constexpr double pixels_per_height = 200;
  const double move = use.pixels / pixels_per_height;
  controller.drag_c(field == Field::c_re ? ScreenOffset{move, 0} : ScreenOffset{0, move});
}

}  // namespace

bool slider(const char* words, double& value, double usual, const NumberRange& range, std::string_view help,
            std::string_view shortcut) {
  const double before = value;
  const Use use = number_field(words, {fmt::sprintf(range.format, value), fmt::format("{}", value), range.share(value)},
                               help, shortcut);
  double& held = Gui::dragged_value();
  try {
    switch (use.kind) {
      case Use::Kind::taken_hold_of: held = value; break;
      case Use::Kind::dragged: value = range.rounded(held = range.dragged(held, use.pixels)); break;
      case Use::Kind::typed: value = range.typed(use.text, words[0] == '#' ? words + 1 : words); break;
      case Use::Kind::reset: value = usual; break;
      case Use::Kind::none: break;
    }
  } catch (const InputError& error) {
    Gui::complain(error.what());
  }
  return value != before;
}

bool slider(const char* words, int& value, int usual, const NumberRange& range, std::string_view help) {
  double real = value;
  const bool has_changed = slider(words, real, usual, range, help);
  value = static_cast<int>(std::lround(real));
  return has_changed;
}

void scene_field(Session& session, Commands& commands, const char* words, Field field, std::string_view help,
                 std::string_view shortcut) {
  Controller& controller = session.controller;
  const Scene& scene = controller.scene();
  const bool is_of_c = field == Field::c_re || field == Field::c_im;
  Shown shown{"", field_text(scene, field), {}};
  shown.brief = first_and_last(shown.exact);
  if (is_of_c) shown.share = NumberRange{-2, 2, ""}.share((field == Field::c_re ? scene.c.re : scene.c.im).to_double());
  if (field == Field::iterations) {
    const std::int64_t limit = scene.iterations.value_or(session.status().limit);
    shown.brief = std::to_string(limit);
    shown.share = NumberRange{10, 1e9, "", Taper::logarithmic}.share(static_cast<double>(limit));
  }
  const Use use = number_field(words, shown, help, shortcut);
  commands.attempt([&] {
    if (use.kind == Use::Kind::typed) controller.type(with_field(scene, field, use.text));
    if (use.kind == Use::Kind::reset) controller.type(with_field_reset(scene, field));
    if (use.kind != Use::Kind::dragged) return;
    is_of_c ? use_c_field(controller, field, use)
            : controller.edit(with_field_dragged(scene, field, use.pixels, session.status().limit));
  });
}

}  // namespace escapade::ui
