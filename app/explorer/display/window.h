// The GLFW window, its OpenGL context, and its input as a list of events.
#pragma once

#include <filesystem>
#include <memory>
#include <variant>

#include "app/explorer/control/controller.h"

struct GLFWwindow;

namespace escapade {

enum class Stroke : std::uint8_t { release, press, repeat };

struct MoveEvent {
  Cursor cursor;
};
struct LeaveEvent {};
struct ButtonEvent {
  Button button;
  Stroke stroke;
  Cursor cursor;
};
struct WheelEvent {
  double notches;
  Cursor cursor;
};
struct KeyEvent {
  std::string key;  ///< As in a Binding.
  Stroke stroke;
  int code = -1;  ///< GLFW's.
};
struct DropEvent {
  std::filesystem::path path;
};

struct InputEvent {
  std::variant<MoveEvent, LeaveEvent, ButtonEvent, WheelEvent, KeyEvent, DropEvent> what;
  Modifiers modifiers;
};

/// The connection to the display. Of nested ones, the outermost owns it: hold one to open several windows in turn,
/// since drivers take badly to being unloaded and loaded again.
class Desktop {
 public:
  /// Throws std::runtime_error if there is no display.
  Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

 private:
  bool is_owner_;
};

enum class Sizing : std::uint8_t { exact, within_screen };

class Window {
 public:
  /// Throws std::runtime_error if there is no display or no OpenGL 3.3. With no size, it picks one for the monitor.
  Window(std::optional<Size> size, Sizing sizing);

  /// Waits for input for at most `patience`, or until there is some if that is not given.
  std::vector<InputEvent> wait(std::optional<Seconds> patience);
  /// Called within a wait. While its frame is dragged, Windows does not let a wait end.
  void on_repaint(std::function<void()> repaint) { repaint_ = std::move(repaint); }
  /// Ends a wait, from any thread.
  static void wake();
  void present();

  [[nodiscard]] Surface surface() const { return surface_; }
  /// Its size when neither full screen nor maximised.
  [[nodiscard]] Size windowed_size() const { return windowed_size_; }
  [[nodiscard]] bool is_maximised() const { return is_maximised_; }
  /// How much larger than usual the monitor wants text.
  [[nodiscard]] double content_scale() const;
  [[nodiscard]] std::string clipboard() const;
  [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }

  /// Whether the user has asked to close it since the last call.
  bool take_close_request();
  void resize(Size size);
  void maximise();
  void toggle_full_screen();
  void set_clipboard(const std::string& text);

 private:
  struct Placement {
    int x = 0;
    int y = 0;
    Size size;
  };

  /// Each question is a round trip to the display server, so the sizes are asked for only when they change.
  void measure();
  void move_into_view();
  void listen();
  void repaint();
  void set_icon();
  [[nodiscard]] Modifiers modifiers() const;

  Desktop desktop_;
  std::vector<InputEvent> events_;
  Cursor cursor_{};
  Surface surface_;
  Size windowed_size_;
  bool is_maximised_ = false;
  Stopwatch since_present_;
  std::function<void()> repaint_;
  bool is_waiting_ = false;
  std::exception_ptr repaint_failure_;
  std::optional<Placement> before_full_screen_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
};

}  // namespace escapade
