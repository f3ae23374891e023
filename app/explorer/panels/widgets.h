// Small controls that the panels share. Each takes a tooltip, and none passes the user's text as a format.
#pragma once

#include <imgui.h>

#include "app/explorer/control/commands.h"
#include "app/explorer/control/session.h"
#include "app/explorer/display/gui.h"
#include "render/gl/texture.h"

namespace escapade::ui {

/// In font heights, so that layouts follow the scale.
inline float em(float count) { return count * ImGui::GetFontSize(); }
/// The width of each of `count` items that share the rest of a row.
float share_of_row(int count);

inline ImVec2 to_gui(Cursor cursor) { return {static_cast<float>(cursor.x), static_cast<float>(cursor.y)}; }
inline ImU32 to_gui(Colour colour) { return IM_COL32(colour.red, colour.green, colour.blue, 255); }
ImTextureID to_gui(const gl::Texture& texture);

void text(std::string_view words);
void wrapped(std::string_view words);
void note(std::string_view words);
/// For the last item.
void tip(std::string_view words, std::string_view shortcut = "");
void tip(Action action);
/// Starts a row with a label, unless that begins with #. The next item fills the rest of the row.
void label(const char* words);
/// The same for a row of two items, which are given labels that begin with #. `second_half` comes between them.
void label_pair(const char* words);
void second_half();
/// Over a group of rows.
void heading(const char* words);
/// Its end, after an ellipsis, if it is wider than that.
std::string end_within(std::string words, float width);

enum class Emphasis : std::uint8_t { plain, chosen };
inline Emphasis chosen_if(bool chosen) { return chosen ? Emphasis::chosen : Emphasis::plain; }

bool button(const char* words, float width, Emphasis emphasis = Emphasis::plain);
void action_button(Commands& commands, const char* words, Action action, float width,
                   Emphasis emphasis = Emphasis::plain);
struct RowButton {
  const char* words;
  Action action;
  bool enabled = true;
  bool chosen = false;
};

/// They share the width of the row.
void button_row(Commands& commands, std::initializer_list<RowButton> buttons);
/// For a job that runs in the background.
void start_button(Commands& commands, const char* words, const std::function<void()>& start);
bool checkbox(const char* words, bool& value, std::string_view help, std::string_view shortcut = "");

constexpr const char* output_name_help = "A name in the folder below, or a full path";

/// Its picker opens beside the sidebar.
bool colour_button(const char* words, Colour& colour, std::string_view help);

bool combo_index(const char* words, int& index, std::span<const char* const> names, std::string_view help,
                 std::string_view shortcut);

template <class Enum>
bool combo(const char* words, Enum& value, std::span<const char* const> names, std::string_view help,
           std::string_view shortcut = "") {
  int index = static_cast<int>(value);
  const bool changed = combo_index(words, index, names, help, shortcut);
  value = static_cast<Enum>(index);
  return changed;
}

/// True at each change. With a `height`, it takes several lines.
bool input_text(const char* id, std::string& value, ImGuiInputTextFlags flags = 0, float height = 0);
/// Shows `value`, and gives what was typed once that is confirmed or the field is left.
std::optional<std::string> text_field(const char* id, const std::string& value);
void text_row(const char* words, std::string& value, std::string_view help);

/// Fills a rectangle with one cycle of the palette.
void draw_palette(const Palette& palette, ImVec2 corner, ImVec2 size);
/// A ring that shows on any background.
void draw_marker(ImDrawList& list, ImVec2 centre);

/// Text that shows on any background. `alignment` is the share of its size that lies before `place`.
void draw_caption(ImDrawList& list, ImVec2 place, ImVec2 alignment, std::string_view words,
                  ImU32 colour = IM_COL32_WHITE);

/// A small window that fits its contents, which the caller ends with ImGui::End.
void begin_floating(const char* name, ImVec2 place, ImVec2 alignment);
/// An opaque window along an edge.
void begin_dock(const char* name, ImVec2 corner, ImVec2 size);

/// A window in the middle of the screen, which the caller ends with ImGui::End. Its close button ends the dialog.
void begin_dialog(Session& session, const char* title, ImVec2 size);

/// The same in the sidebar's place.
void begin_side_dialog(Session& session, const char* title);

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                                          ImGuiWindowFlags_NoBringToFrontOnFocus;

inline float status_height() { return std::floor(em(Gui::status_ems)); }
inline float dock_width() { return em(static_cast<float>(Gui::dock_ems)); }
/// Of what stands out from both the panels and the orbits.
constexpr ImU32 amber = IM_COL32(255, 196, 70, 255);

inline float margin() { return em(0.6F); }

}  // namespace escapade::ui
