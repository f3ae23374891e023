#include "app/explorer/panels/widgets.h"

#include <imgui_internal.h>

#include <bit>

namespace escapade::ui {
namespace {

constexpr float tip_delay = 0.35F;

std::string hidden(const char* words) { return std::string("##") + words; }

/// Puts the next window where it covers no part of the sidebar or the timeline that the last item is in.
void place_clear_of_docks() {
  const ImVec2 item = ImGui::GetItemRectMin();
  const ImGuiWindow& window = *ImGui::GetCurrentWindow()->RootWindow;
  if (window.Name == std::string_view("sidebar"))
    ImGui::SetNextWindowPos({dock_width() + margin(), item.y}, ImGuiCond_Always,
                            {0, item.y / ImGui::GetIO().DisplaySize.y});
  if (window.Name == std::string_view("timeline"))
    ImGui::SetNextWindowPos({item.x, window.Pos.y - margin()}, ImGuiCond_Always,
                            {(item.x - window.Pos.x) / window.Size.x, 1});
}

}  // namespace

float share_of_row(int count) {
  return std::floor(
      (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1)) /
      static_cast<float>(count));
}

// The type is a pointer or an integer, by version.
ImTextureID to_gui(const gl::Texture& texture) { return std::bit_cast<ImTextureID>(std::uintptr_t{texture.id()}); }

void text(std::string_view words) { ImGui::TextUnformatted(words.begin(), words.end()); }

void wrapped(std::string_view words) {
  ImGui::PushTextWrapPos(0);
  text(words);
  ImGui::PopTextWrapPos();
}

void note(std::string_view words) {
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
  wrapped(words);
  ImGui::PopStyleColor();
}

void tip(std::string_view words, std::string_view shortcut) {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive() ||
      (context.HoveredId != 0 && context.HoveredIdTimer < tip_delay))
    return;
  place_clear_of_docks();
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(22));
  text(words);
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_CheckMark));
  if (!shortcut.empty()) text(shortcut);
  ImGui::PopStyleColor();
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void tip(Action action) { tip(binding_of(action).description, shortcut_text(action)); }

void label(const char* words) {
  if (words[0] == '#') return;
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", words);
  ImGui::SameLine(em(5.4F));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void label_pair(const char* words) {
  label(words);
  ImGui::SetNextItemWidth(share_of_row(2));
}

void second_half() {
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void heading(const char* words) {
  ImGui::Spacing();
  text(words);
  const ImVec2 end = ImGui::GetItemRectMax();
  const float y = std::round(end.y - em(0.45F));
  ImGui::GetWindowDrawList()->AddLine({end.x + em(0.5F), y},
                                      {ImGui::GetWindowPos().x + ImGui::GetContentRegionMax().x, y},
                                      ImGui::GetColorU32(ImGuiCol_Separator));
}

std::string end_within(std::string words, float width) {
  if (ImGui::CalcTextSize(words.c_str()).x <= width) return words;
  const auto is_inside_letter = [&words] { return (words[0] & 0xc0) == 0x80; };
  while (!words.empty() && (is_inside_letter() || ImGui::CalcTextSize(words.c_str()).x > width - em(1)))
    words.erase(0, 1);
  return "…" + words;
}

bool button(const char* words, float width, Emphasis emphasis) {
  const bool chosen = emphasis == Emphasis::chosen;
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(chosen ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        ImGui::GetStyleColorVec4(chosen ? ImGuiCol_SliderGrab : ImGuiCol_ButtonHovered));
  const bool pressed = ImGui::Button(words, {width, 0});
  ImGui::PopStyleColor(2);
  Gui::name_item(words);
  return pressed;
}

void action_button(Commands& commands, const char* words, Action action, float width, Emphasis emphasis) {
  if (button(words, width, emphasis)) commands.perform(action);
  tip(action);
}

void button_row(Commands& commands, std::initializer_list<RowButton> buttons) {
  const float width = share_of_row(static_cast<int>(buttons.size()));
  for (const RowButton& entry : buttons) {
    if (&entry != buttons.begin()) ImGui::SameLine();
    ImGui::BeginDisabled(!entry.enabled);
    action_button(commands, entry.words, entry.action, width, chosen_if(entry.chosen));
    ImGui::EndDisabled();
  }
}

void start_button(Commands& commands, const char* words, const std::function<void()>& start) {
  ImGui::Spacing();
  const bool pressed = button(words, -FLT_MIN, Emphasis::chosen);
  tip("It runs in the background, and you can go on exploring");
  if (pressed) commands.attempt(start);
}

bool checkbox(const char* words, bool& value, std::string_view help, std::string_view shortcut) {
  const bool changed = ImGui::Checkbox(words, &value);
  Gui::name_item(words);
  tip(help, shortcut);
  return changed;
}

bool colour_button(const char* words, Colour& colour, std::string_view help) {
  const ImVec4 old = ImGui::ColorConvertU32ToFloat4(to_gui(colour));
  if (ImGui::ColorButton(words, old, ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoAlpha))
    ImGui::OpenPopup(words);
  Gui::name_item(words);
  tip(help);
  place_clear_of_docks();
  if (!ImGui::BeginPopup(words)) return false;
  std::array channels{old.x, old.y, old.z};
  ImGui::SetNextItemWidth(em(14));
  const bool changed = ImGui::ColorPicker3("##picker", channels.data(),
                                           ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                               ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
  Gui::name_item("picker");
  ImGui::EndPopup();
  const auto byte = [](float value) { return static_cast<std::uint8_t>(std::lround(255 * clamped(value, 0, 1))); };
  if (changed) colour = {byte(channels[0]), byte(channels[1]), byte(channels[2])};
  return changed;
}

bool combo_index(const char* words, int& index, std::span<const char* const> names, std::string_view help,
                 std::string_view shortcut) {
  label(words);
  const bool changed = ImGui::Combo(hidden(words).c_str(), &index, names.data(), static_cast<int>(names.size()), 14);
  Gui::name_item(words);
  tip(help, shortcut);
  return changed;
}

bool input_text(const char* id, std::string& value, ImGuiInputTextFlags flags, float height) {
  const auto resize = [](ImGuiInputTextCallbackData* data) {
    std::string& buffer = *static_cast<std::string*>(data->UserData);
    buffer.resize(static_cast<std::size_t>(data->BufTextLen));
    data->Buf = buffer.data();
    return 0;
  };
  flags |= ImGuiInputTextFlags_CallbackResize;
  if (height == 0) return ImGui::InputText(id, value.data(), value.capacity() + 1, flags, resize, &value);
  return ImGui::InputTextMultiline(id, value.data(), value.capacity() + 1, {-FLT_MIN, height}, flags, resize, &value);
}

std::optional<std::string> text_field(const char* id, const std::string& value) {
  const ImGuiID own = ImGui::GetID(id);
  const auto draft = Gui::drafts().find(own);
  std::string buffer = draft == Gui::drafts().end() ? value : draft->second;
  if (input_text(id, buffer, ImGuiInputTextFlags_AutoSelectAll)) Gui::drafts()[own] = buffer;
  // For its caret to blink.
  if (ImGui::IsItemActive()) Gui::wake_within(Seconds(0.4));
  if (ImGui::IsItemActive() || Gui::drafts().erase(own) == 0 || buffer == value) return std::nullopt;
  return buffer;
}

void text_row(const char* words, std::string& value, std::string_view help) {
  label(words);
  input_text(hidden(words).c_str(), value, ImGuiInputTextFlags_AutoSelectAll);
  Gui::name_item(words);
  tip(help);
}

void draw_palette(const Palette& palette, ImVec2 corner, ImVec2 size) {
  const int steps = static_cast<int>(size.x / 3) + 1;
  const auto colour_at = [&palette](double position) {
    const Stop stop = to_stop(position, palette.at(position));
    return IM_COL32(stop.colour.red, stop.colour.green, stop.colour.blue, stop.opacity);
  };
  if (!palette.is_opaque()) {
    ImGui::RenderColorRectWithAlphaCheckerboard(ImGui::GetWindowDrawList(), corner,
                                                {corner.x + size.x, corner.y + size.y}, 0, size.y / 3, {});
  }
  ImU32 left = colour_at(0);
  for (int i = 0; i < steps; ++i) {
    const ImU32 right = colour_at((i + 0.999) / steps);
    const auto x = [&](int step) {
      return std::round(corner.x + size.x * static_cast<float>(step) / static_cast<float>(steps));
    };
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({x(i), corner.y}, {x(i + 1), corner.y + size.y}, left, right,
                                                        right, left);
    left = right;
  }
}

void draw_marker(ImDrawList& list, ImVec2 centre) {
  list.AddCircle(centre, em(0.36F), IM_COL32(0, 0, 0, 220), 0, em(0.28F));
  list.AddCircle(centre, em(0.36F), IM_COL32_WHITE, 0, em(0.12F));
}

void draw_caption(ImDrawList& list, ImVec2 place, ImVec2 alignment, std::string_view words, ImU32 colour) {
  const ImVec2 size = ImGui::CalcTextSize(words.begin(), words.end());
  const ImVec2 corner{std::round(place.x - alignment.x * size.x), std::round(place.y - alignment.y * size.y)};
  list.AddRectFilled({corner.x - em(0.2F), corner.y - em(0.05F)},
                     {corner.x + size.x + em(0.2F), corner.y + size.y + em(0.1F)}, IM_COL32(10, 12, 18, 190), em(0.2F));
  list.AddText(corner, colour, words.begin(), words.end());
}

void begin_floating(const char* name, ImVec2 place, ImVec2 alignment) {
  ImGui::SetNextWindowPos({std::round(place.x), std::round(place.y)}, ImGuiCond_Always, alignment);
  ImGui::Begin(name, nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
}

void begin_dock(const char* name, ImVec2 corner, ImVec2 size) {
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin(name, nullptr, fixed_window);
  ImGui::PopStyleVar();
}

void begin_side_dialog(Session& session, const char* title) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({dock_width(), ImGui::GetIO().DisplaySize.y - status_height()});
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  bool open = true;
  ImGui::Begin(title, &open, ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!open) session.dialog = Dialog::none;
}

void begin_dialog(Session& session, const char* title, ImVec2 size) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 room{screen.x - 2 * margin(), screen.y - status_height() - 2 * margin()};
  ImGui::SetNextWindowPos({screen.x / 2, margin() + room.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({0, 0}, room);
  ImGui::SetNextWindowSize(size);
  ImGui::SetNextWindowBgAlpha(1);
  bool open = true;
  ImGui::Begin(title, &open, ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  if (!open) session.dialog = Dialog::none;
}

}  // namespace escapade::ui
