#include "app/explorer/display/window.h"

#include <glad/gl.h>
// GLAD has to come first.
#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <span>
#include <thread>
#include <utility>

#include "assets/embedded.h"
#include "render/platform/program.h"

namespace escapade {
namespace {

constexpr int title_height = 48;

[[noreturn]] void fail(const char* what) {
  const char* description = nullptr;
  glfwGetError(&description);
  throw std::runtime_error(fmt::format("{} ({}); 'escapade render' works without a display", what,
                                       description == nullptr ? "no reason given" : description));
}

Window& owner(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

Modifiers modifiers_from(int bits) { return {(bits & GLFW_MOD_SHIFT) != 0, (bits & GLFW_MOD_CONTROL) != 0}; }

/// These need Shift or sit on another key on many keyboards, so they go by the character that is typed.
std::string typed_sign(unsigned character) {
  if (character == '_') return "-";
  const bool is_sign =
      character < 128 && std::string_view("+=-,.").find(static_cast<char>(character)) != std::string_view::npos;
  return is_sign ? std::string(1, static_cast<char>(character)) : "";
}

std::string key_name(int key, int scancode) {
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
  constexpr std::array<std::pair<int, const char*>, 12> names{{{GLFW_KEY_ENTER, "Enter"},
                                                               {GLFW_KEY_KP_ENTER, "Enter"},
                                                               {GLFW_KEY_BACKSPACE, "Backspace"},
                                                               {GLFW_KEY_LEFT, "Left"},
                                                               {GLFW_KEY_RIGHT, "Right"},
                                                               {GLFW_KEY_UP, "Up"},
                                                               {GLFW_KEY_DOWN, "Down"},
                                                               {GLFW_KEY_HOME, "Home"},
                                                               {GLFW_KEY_SPACE, "Space"},
                                                               {GLFW_KEY_PAGE_UP, "PgUp"},
                                                               {GLFW_KEY_PAGE_DOWN, "PgDn"},
                                                               {GLFW_KEY_ESCAPE, "Esc"}}};
  for (const auto& [code, name] : names) {
    if (code == key) return name;
  }
  // Letters follow the keyboard's layout where that is Latin, and their place on it elsewhere.
  const char* const printed = glfwGetKeyName(key, scancode);
  const bool latin = printed != nullptr && printed[0] != 0 && printed[1] == 0;
  if (!latin && (key < 0 || key >= 128)) return "";
  const char letter = latin ? printed[0] : static_cast<char>(key);
  if (!typed_sign(static_cast<unsigned>(letter)).empty()) return "";
  return {letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter};
}

/// The monitor that holds the window's centre.
GLFWmonitor* monitor_under(int x, int y) {
  int count = 0;
  GLFWmonitor** const monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, static_cast<std::size_t>(count))) {
    int left = 0;
    int top = 0;
    glfwGetMonitorPos(monitor, &left, &top);
    const GLFWvidmode* const mode = glfwGetVideoMode(monitor);
    if (mode != nullptr && x >= left && x < left + mode->width && y >= top && y < top + mode->height) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

bool is_on_wayland() {
#if GLFW_VERSION_MAJOR > 3 || GLFW_VERSION_MINOR >= 4
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
  return false;
#endif
}

/// The largest window that leaves its title bar and the desktop's own bars in view.
std::optional<Size> room_on_screen() {
  GLFWmonitor* const monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return std::nullopt;
  Size area;
  float scale = 1;
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &area.width, &area.height);
  glfwGetMonitorContentScale(monitor, &scale, nullptr);
  // Wayland measures monitors in pixels but windows in larger units, and keeps its bars to itself.
  const auto units = [scale](int pixels) { return static_cast<int>(static_cast<float>(pixels) / scale); };
  const Size room = is_on_wayland() ? Size{units(area.width), units(area.height) - 2 * title_height}
                                    : Size{area.width, area.height - static_cast<int>(title_height * scale)};
  return room.empty() ? std::nullopt : std::optional(room);
}

Size first_size(std::optional<Size> size, Sizing sizing) {
  constexpr Size usual{1280, 800};
  const std::optional<Size> room = room_on_screen();
  if (!room || (size && sizing == Sizing::exact)) return size.value_or(usual);
  const Size wanted =
      size.value_or(Size{std::max(usual.width, room->width * 2 / 3), std::max(usual.height, room->height * 4 / 5)});
  return {std::min(wanted.width, room->width), std::min(wanted.height, room->height)};
}

void wait_for_monitor_in_swaps() {
  // On Wayland such a swap would block for as long as the window is hidden.
  glfwSwapInterval(is_on_wayland() ? 0 : 1);
}

}  // namespace

Desktop::Desktop() : is_owner_(glfwGetTimerFrequency() == 0) {
  prepare_desktop();
  if (glfwInit() == GLFW_FALSE) fail("cannot open a display");
}

Desktop::~Desktop() {
  if (is_owner_) glfwTerminate();
}

Window::Window(std::optional<Size> size, Sizing sizing) : window_(nullptr, glfwDestroyWindow) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "escapade");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "escapade");
#ifdef GLFW_WAYLAND_APP_ID
  // Wayland finds the icon through the desktop entry of this name.
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "escapade");
#endif
  const Size wanted = first_size(size, sizing);
  window_.reset(glfwCreateWindow(wanted.width, wanted.height, "Escapade", nullptr, nullptr));
  if (!window_) fail("cannot open a window with OpenGL 3.3");
  // The size is already meant for this monitor, but GLFW has scaled it.
  measure();
  if (surface_.window != wanted) resize(wanted);
  glfwMakeContextCurrent(handle());
  if (gladLoadGL(glfwGetProcAddress) == 0) fail("cannot load OpenGL");
  wait_for_monitor_in_swaps();
  if (!is_on_wayland()) {
    set_icon();
    move_into_view();
  }
  listen();
}

/// Windows puts a new window a little further down and right each time, whatever its size.
void Window::move_into_view() {
  Placement now{0, 0, surface_.window};
  glfwGetWindowPos(handle(), &now.x, &now.y);
  GLFWmonitor* const monitor = monitor_under(now.x, now.y);
  if (monitor == nullptr) return;
  Placement area;
  glfwGetMonitorWorkarea(monitor, &area.x, &area.y, &area.size.width, &area.size.height);
  const Size spare{area.size.width - now.size.width, area.size.height - now.size.height};
  if (spare.width >= 0 && spare.height >= 0 && (now.x > area.x + spare.width || now.y > area.y + spare.height))
    glfwSetWindowPos(handle(), area.x + spare.width / 2,
                     area.y + std::min(spare.height, (spare.height + title_height) / 2));
}

void Window::maximise() { glfwMaximizeWindow(handle()); }

void Window::set_icon() {
  const std::string_view file = embedded("assets/icon.png");
  png_image image{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&image, file.data(), file.size()) == 0) return;
  image.format = PNG_FORMAT_RGBA;
  std::vector<unsigned char> pixels(std::size_t{4} * image.width * image.height);
  if (png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0) return;
  const GLFWimage icon{static_cast<int>(image.width), static_cast<int>(image.height), pixels.data()};
  glfwSetWindowIcon(handle(), 1, &icon);
}

Modifiers Window::modifiers() const {
  const auto held = [this](int a, int b) {
    return glfwGetKey(handle(), a) == GLFW_PRESS || glfwGetKey(handle(), b) == GLFW_PRESS;
  };
  return {held(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT), held(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL)};
}

void Window::listen() {
  glfwSetWindowUserPointer(handle(), this);
  glfwGetCursorPos(handle(), &cursor_.x, &cursor_.y);
  glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) {
    Window& self = owner(window);
    self.cursor_ = {x, y};
    self.events_.push_back({MoveEvent{self.cursor_}, self.modifiers()});
  });
  const auto resized = [](GLFWwindow* window, int /*width*/, int /*height*/) { owner(window).measure(); };
  glfwSetWindowSizeCallback(handle(), resized);
  glfwSetFramebufferSizeCallback(handle(), resized);
  glfwSetWindowMaximizeCallback(handle(), [](GLFWwindow* window, int /*is_maximised*/) { owner(window).measure(); });
  glfwSetCursorEnterCallback(handle(), [](GLFWwindow* window, int entered) {
    if (entered == GLFW_FALSE) owner(window).events_.push_back({LeaveEvent{}, {}});
  });
  glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int stroke, int bits) {
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
    owner(window).events_.push_back(
        {ButtonEvent{static_cast<Button>(button), static_cast<Stroke>(stroke), owner(window).cursor_},
         modifiers_from(bits)});
  });
  glfwSetScrollCallback(handle(), [](GLFWwindow* window, double /*across*/, double notches) {
    owner(window).events_.push_back({WheelEvent{notches, owner(window).cursor_}, owner(window).modifiers()});
  });
  glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int scancode, int stroke, int bits) {
    if ((bits & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0 && stroke != GLFW_RELEASE) return;
    owner(window).events_.push_back(
        {KeyEvent{key_name(key, scancode), static_cast<Stroke>(stroke), key}, modifiers_from(bits)});
  });
  glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned character) {
    const std::string sign = typed_sign(character);
    if (!sign.empty()) owner(window).events_.push_back({KeyEvent{sign, Stroke::repeat}, {}});
  });
  glfwSetWindowRefreshCallback(handle(), [](GLFWwindow* window) { owner(window).repaint(); });
  glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
    for (const char* path : std::span(paths, static_cast<std::size_t>(count)))
      owner(window).events_.push_back({DropEvent{path}, {}});
  });
}

void Window::repaint() {
  if (!repaint_ || !is_waiting_ || repaint_failure_) return;
  is_waiting_ = false;
  try {
    repaint_();
  } catch (...) {
    // It must not pass through the system's own code.
    repaint_failure_ = std::current_exception();
  }
  is_waiting_ = true;
}

std::vector<InputEvent> Window::wait(std::optional<Seconds> patience) {
  is_waiting_ = true;
  if (!events_.empty() || (patience && patience->count() <= 0)) {
    glfwPollEvents();
  } else if (patience) {
    glfwWaitEventsTimeout(patience->count());
  } else {
    glfwWaitEvents();
  }
  is_waiting_ = false;
  if (repaint_failure_) std::rethrow_exception(repaint_failure_);
  return std::exchange(events_, {});
}

void Window::wake() { glfwPostEmptyEvent(); }

void Window::present() {
  glfwSwapBuffers(handle());
  if (!is_on_wayland()) return;
  GLFWmonitor* const monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* const mode = monitor == nullptr ? nullptr : glfwGetVideoMode(monitor);
  std::this_thread::sleep_for(Seconds(1.0 / std::max(mode == nullptr ? 0 : mode->refreshRate, 60)) -
                              since_present_.elapsed());
  since_present_ = {};
}

bool Window::take_close_request() {
  const bool is_asked = glfwWindowShouldClose(handle()) == GLFW_TRUE;
  glfwSetWindowShouldClose(handle(), GLFW_FALSE);
  return is_asked;
}

void Window::set_clipboard(const std::string& text) { glfwSetClipboardString(handle(), text.c_str()); }

void Window::resize(Size size) {
  glfwSetWindowSize(handle(), size.width, size.height);
  measure();
}

void Window::measure() {
  glfwGetWindowSize(handle(), &surface_.window.width, &surface_.window.height);
  glfwGetFramebufferSize(handle(), &surface_.framebuffer.width, &surface_.framebuffer.height);
  if (before_full_screen_ || surface_.empty()) return;
  is_maximised_ = glfwGetWindowAttrib(handle(), GLFW_MAXIMIZED) == GLFW_TRUE;
  if (!is_maximised_) windowed_size_ = surface_.window;
}

double Window::content_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle(), &scale, nullptr);
  return scale;
}

std::string Window::clipboard() const {
  const char* const text = glfwGetClipboardString(handle());
  return text == nullptr ? "" : text;
}

void Window::toggle_full_screen() {
  if (const std::optional<Placement> old = std::exchange(before_full_screen_, std::nullopt)) {
    glfwSetWindowMonitor(handle(), nullptr, old->x, old->y, old->size.width, old->size.height, GLFW_DONT_CARE);
    wait_for_monitor_in_swaps();
    return;
  }
  Placement now{0, 0, surface().window};
  if (!is_on_wayland()) glfwGetWindowPos(handle(), &now.x, &now.y);
  GLFWmonitor* const monitor = monitor_under(now.x + now.size.width / 2, now.y + now.size.height / 2);
  const GLFWvidmode* const mode = monitor == nullptr ? nullptr : glfwGetVideoMode(monitor);
  if (mode == nullptr) throw std::runtime_error("there is no monitor to fill");
  before_full_screen_ = now;
  glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  // GLFW 3.3 on Windows sets this for only one of the two modes.
  wait_for_monitor_in_swaps();
}

}  // namespace escapade
