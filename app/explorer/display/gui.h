// Owns Dear ImGui: its context, backends, font and style.
#pragma once

#include <map>
#include <utility>

#include "app/explorer/display/pointer_queue.h"

namespace escapade {

class Gui {
 public:
  /// The sidebar's width, in font heights.
  static constexpr int dock_ems = 19;
  static constexpr double status_ems = 1.75;
  static constexpr double timeline_ems = 9.5;

  explicit Gui(Window& window);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// `scale` is in framebuffer pixels. The font is rasterised anew when it changes, so that text stays sharp.
  void begin_frame(double scale, const Surface& surface, const std::vector<InputEvent>& events);
  void draw();
  /// Once more, only what this frame has drawn on the pictures themselves.
  static void draw_overlays();
  [[nodiscard]] static double font_pixels(double scale);

  /// Whether a panel or popup is in the way at that place. ImGui's own answer is about where the cursor is now, which
  /// may not be where an event happened.
  [[nodiscard]] static bool covers(Cursor cursor);
  [[nodiscard]] static bool is_typing();
  [[nodiscard]] static bool is_dragging();
  /// As of the mouse's latest move.
  [[nodiscard]] static Modifiers modifiers();
  /// Drop-downs and colour pickers. False if none was open.
  static bool close_popups();
  /// Whether the panels need further frames to catch up with the mouse.
  [[nodiscard]] bool has_input_left() const { return !pointer_.empty(); }

  /// Whatever is pending asks for the next frame to come within this time, even if there is no input.
  static void wake_within(Seconds time);
  /// The soonest that the last frame asked for.
  [[nodiscard]] std::optional<Seconds> wanted_wake() const { return wake_; }
  /// Text that is being typed, by widget.
  static std::map<unsigned, std::string>& drafts();

  /// The number that is being dragged, before it is rounded.
  static double& dragged_value();
  /// For text that a control cannot use. The window shows it as a message.
  static void complain(std::string text);
  std::vector<std::string> take_complaints() { return std::exchange(complaints_, {}); }

  /// Gives the last item a name by which `place_of` finds it.
  static void name_item(std::string_view name);
  static void name_place(std::string_view name, Cursor place);
  /// The middle of a control that was drawn in the last frame, for programs that drive the window.
  [[nodiscard]] static std::optional<Cursor> place_of(std::string_view name);

 private:
  void describe_window(const Surface& surface);
  void hold_taps(const std::vector<InputEvent>& events);
  void pace_pointer(const std::vector<InputEvent>& events);

  PointerQueue pointer_;
  std::optional<Seconds> wake_;
  Modifiers modifiers_;
  double dragged_value_ = 0;
  std::vector<std::string> complaints_;
  std::map<unsigned, std::string> drafts_;
  std::map<std::string, Cursor, std::less<>> places_;
  std::vector<bool*> held_taps_;  ///< ImGui's flags that are set for this frame only.
  Stopwatch since_frame_;
  std::optional<int> pointer_shape_;  ///< An ImGuiMouseCursor.
  double scale_ = 0;
  double pixels_per_unit_ = 0;
};

}  // namespace escapade
