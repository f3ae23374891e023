#include "app/explorer/display/window.h"

#include <glad/gl.h>
// GLAD has to come first.
#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <span>
#include <utility>

#include "assets/embedded.h"

namespace escapade {
namespace {

[[noreturn]] void fail(const char* what) {
  const char* description = nullptr;
  glfwGetError(&description);
  throw std::runtime_error(fmt::format("{} ({}); 'escapade render' works without a display", what,
                                       description == nullptr ? "no reason given" : description));
}

Window& owner(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

Modifiers modifiers_from(int bits) { return {(bits & GLFW_MOD_SHIFT) != 0, (bits & GLFW_MOD_CONTROL) != 0}; }

std::string key_name(int key, int scancode) {
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
  constexpr std::array<std::pair<int, const char*>, 11> names{{{GLFW_KEY_LEFT, "Left"},
                                                               {GLFW_KEY_RIGHT, "Right"},
                                                               {GLFW_KEY_UP, "Up"},
                                                               {GLFW_KEY_DOWN, "Down"},
                                                               {GLFW_KEY_HOME, "Home"},
                                                               {GLFW_KEY_SPACE, "Space"},
                                                               {GLFW_KEY_PAGE_UP, "PgUp"},
                                                               {GLFW_KEY_PAGE_DOWN, "PgDn"},
                                                               {GLFW_KEY_ESCAPE, "Esc"},
                                                               {GLFW_KEY_KP_ADD, "+"},
                                                               {GLFW_KEY_KP_SUBTRACT, "-"}}};
  for (const auto& [code, name] : names) {
    if (code == key) return name;
  }
  // Letters follow the keyboard's layout where that is Latin, and their place on it elsewhere.
  const char* const printed = glfwGetKeyName(key, scancode);
  const bool latin = printed != nullptr && printed[0] != 0 && printed[1] == 0;
  if (!latin && (key < 0 || key >= 128)) return "";
  const char letter = latin ? printed[0] : static_cast<char>(key);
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

Size usual_size() {
  GLFWmonitor* const monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* const mode = monitor == nullptr ? nullptr : glfwGetVideoMode(monitor);
  if (mode == nullptr) return {1280, 800};
  return {std::min(mode->width, std::max(1280, mode->width * 2 / 3)),
          std::min(mode->height, std::max(800, mode->height * 3 / 4))};
}

}  // namespace

Desktop::Desktop() : is_owner_(glfwGetTimerFrequency() == 0) {
  if (glfwInit() == GLFW_FALSE) fail("cannot open a display");
}

Desktop::~Desktop() {
  if (is_owner_) glfwTerminate();
}

Window::Window(std::optional<Size> size) : window_(nullptr, glfwDestroyWindow) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "escapade");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "escapade");
  const Size wanted = size.value_or(usual_size());
  window_.reset(glfwCreateWindow(wanted.width, wanted.height, "Escapade", nullptr, nullptr));
  if (!window_) fail("cannot open a window with OpenGL 3.3");
  // The size is already meant for this monitor, but GLFW has scaled it.
  measure();
  if (surface_.window != wanted) resize(wanted);
  glfwMakeContextCurrent(handle());
  if (gladLoadGL(glfwGetProcAddress) == 0) fail("cannot load OpenGL");
  glfwSwapInterval(1);
  set_icon();
  listen();
}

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
  glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
    for (const char* path : std::span(paths, static_cast<std::size_t>(count)))
      owner(window).events_.push_back({DropEvent{path}, {}});
  });
}

std::vector<InputEvent> Window::wait(std::optional<Seconds> patience) {
  if (!events_.empty() || (patience && patience->count() <= 0)) {
    glfwPollEvents();
  } else if (patience) {
    glfwWaitEventsTimeout(patience->count());
  } else {
    glfwWaitEvents();
  }
  return std::exchange(events_, {});
}

void Window::wake() { glfwPostEmptyEvent(); }
void Window::present() { glfwSwapBuffers(handle()); }
bool Window::take_close_request() {
  const bool is_asked = glfwWindowShouldClose(handle()) == GLFW_TRUE;
  glfwSetWindowShouldClose(handle(), GLFW_FALSE);
  return is_asked;
}

void Window::set_clipboard(const std::string& text) { glfwSetClipboardString(handle(), text.c_str()); }
Size Window::windowed_size() const { return before_full_screen_ ? before_full_screen_->size : surface().window; }

void Window::resize(Size size) {
  glfwSetWindowSize(handle(), size.width, size.height);
  measure();
}

void Window::measure() {
  glfwGetWindowSize(handle(), &surface_.window.width, &surface_.window.height);
  glfwGetFramebufferSize(handle(), &surface_.framebuffer.width, &surface_.framebuffer.height);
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
    return;
  }
  Placement now{0, 0, surface().window};
  glfwGetWindowPos(handle(), &now.x, &now.y);
  GLFWmonitor* const monitor = monitor_under(now.x + now.size.width / 2, now.y + now.size.height / 2);
  const GLFWvidmode* const mode = monitor == nullptr ? nullptr : glfwGetVideoMode(monitor);
  if (mode == nullptr) throw std::runtime_error("there is no monitor to fill");
  before_full_screen_ = now;
  glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

}  // namespace escapade
