#include "app/explorer/display/gui.h"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <utility>

#include <GLFW/glfw3.h>
#include "assets/embedded.h"

namespace escapade {
namespace {

constexpr double font_height = 16;
/// Latin, Greek, Cyrillic and common punctuation, for the names of files.
constexpr std::array<ImWchar, 11> glyph_ranges{0x20,   0x17f,  0x370,  0x4ff,  0x2010, 0x2027,
                                               0x2070, 0x2089, 0x2212, 0x2212, 0};

ImGuiStyle make_style(float scale) {
  ImGuiStyle style;
  ImGui::StyleColorsDark(&style);
  style.WindowPadding = {12, 12};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 6};
  style.WindowRounding = style.PopupRounding = 8;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 4;
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 8;
  style.WindowMinSize = {8, 8};
  const auto paint = [&style](std::initializer_list<ImGuiCol> parts, ImVec4 colour) {
    for (const ImGuiCol part : parts) style.Colors[part] = colour;
  };
  paint({ImGuiCol_Text}, {0.92F, 0.93F, 0.96F, 1});
  paint({ImGuiCol_TextDisabled}, {0.60F, 0.63F, 0.70F, 1});
  paint({ImGuiCol_WindowBg}, {0.065F, 0.072F, 0.098F, 0.95F});
  paint({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, {0.11F, 0.12F, 0.16F, 1});
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab}, {1, 1, 1, 0.085F});
  paint({ImGuiCol_Header}, {1, 1, 1, 0.045F});
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Border, ImGuiCol_Separator},
        {1, 1, 1, 0.16F});
  paint({ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive}, {1, 1, 1, 0.21F});
  paint({ImGuiCol_ButtonActive, ImGuiCol_TabActive, ImGuiCol_TabHovered, ImGuiCol_PlotHistogram},
        {0.17F, 0.42F, 0.75F, 1});
  paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, {0.19F, 0.44F, 0.80F, 0.85F});
  paint({ImGuiCol_CheckMark}, {0.42F, 0.68F, 1, 1});
  paint({ImGuiCol_ScrollbarBg}, {0, 0, 0, 0});
  style.ScaleAllSizes(scale);
  return style;
}

void load_font(double scale) {
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  fonts.Clear();
  ImFontConfig config;
  config.SizePixels = static_cast<float>(Gui::font_pixels(scale));
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  const std::string_view font = embedded("font");
  if (font.empty()) {
    fonts.AddFontDefault(&config);
  } else {
    // ImGui only reads data that it does not own.
    fonts.AddFontFromMemoryTTF(const_cast<char*>(font.begin()), static_cast<int>(font.size()), config.SizePixels,
                               &config, glyph_ranges.data());
  }
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  ImGui_ImplOpenGL3_CreateDeviceObjects();
}

}  // namespace

Gui::Gui(Window& window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().UserData = this;
  // The mouse goes through the PointerQueue instead, so the window keeps its own callbacks for that.
  GLFWwindow* const handle = window.handle();
  const auto moved = glfwSetCursorPosCallback(handle, nullptr);
  const auto entered = glfwSetCursorEnterCallback(handle, nullptr);
  const auto pressed = glfwSetMouseButtonCallback(handle, nullptr);
  const auto scrolled = glfwSetScrollCallback(handle, nullptr);
  ImGui_ImplGlfw_InitForOpenGL(handle, true);
  glfwSetCursorPosCallback(handle, moved);
  glfwSetCursorEnterCallback(handle, entered);
  glfwSetMouseButtonCallback(handle, pressed);
  glfwSetScrollCallback(handle, scrolled);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

/// Before 1.87 ImGui sees only which keys are down, and would miss one that is pressed and released between frames.
void Gui::hold_taps([[maybe_unused]] const std::vector<InputEvent>& events) {
#if IMGUI_VERSION_NUM < 18700
  ImGuiIO& io = ImGui::GetIO();
  const auto hold = [this](bool& flag) {
    if (!std::exchange(flag, true)) held_taps_.push_back(&flag);
  };
  for (const InputEvent& event : events) {
    const auto* const key = std::get_if<KeyEvent>(&event.what);
    if (key == nullptr || key->stroke != Stroke::press || key->code < 0 || key->code >= IM_ARRAYSIZE(io.KeysDown))
      continue;
    hold(io.KeysDown[key->code]);
    // It also knows keys only by their place on an American keyboard.
    for (const auto& [letter, shortcut] : {std::pair("A", ImGuiKey_A),
                                           {"C", ImGuiKey_C},
                                           {"V", ImGuiKey_V},
                                           {"X", ImGuiKey_X},
                                           {"Y", ImGuiKey_Y},
                                           {"Z", ImGuiKey_Z}}) {
      if (io.KeyMap[shortcut] == key->code) io.KeyMap[shortcut] = -1;
      if (key->key == letter) io.KeyMap[shortcut] = key->code;
    }
    if (event.modifiers.control) hold(io.KeyCtrl);
  }
#endif
}

void Gui::pace_pointer(const std::vector<InputEvent>& events) {
  pointer_.add(events);
  for (const InputEvent& event : events) {
    if (std::holds_alternative<MoveEvent>(event.what)) modifiers_ = event.modifiers;
  }
  const PointerState& state = pointer_.next();
  ImGuiIO& io = ImGui::GetIO();
  const Cursor cursor = state.cursor.value_or(Cursor(-FLT_MAX));
  io.MousePos = {static_cast<float>(cursor.x), static_cast<float>(cursor.y)};
  std::ranges::copy(state.is_down, io.MouseDown);
  io.MouseWheel = static_cast<float>(state.notches);
}

/// The backend would ask the display server for all this in every frame, at a round trip for each question.
void Gui::describe_window(const Surface& surface) {
  // It alone can give the pointer another shape.
  const ImGuiMouseCursor shape = ImGui::GetMouseCursor();
  if (std::exchange(pointer_shape_, shape) != shape) ImGui_ImplGlfw_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(surface.window.width), static_cast<float>(surface.window.height)};
  io.DisplayFramebufferScale = {static_cast<float>(surface.pixels_per_unit().x),
                                static_cast<float>(surface.pixels_per_unit().y)};
  io.DeltaTime = std::max(static_cast<float>(std::exchange(since_frame_, {}).elapsed().count()), FLT_MIN);
}

void Gui::wake_within(Seconds time) {
  std::optional<Seconds>& wake = static_cast<Gui*>(ImGui::GetIO().UserData)->wake_;
  wake = std::min(wake.value_or(time), time);
}

std::map<unsigned, std::string>& Gui::drafts() { return static_cast<Gui*>(ImGui::GetIO().UserData)->drafts_; }

Modifiers Gui::modifiers() { return static_cast<const Gui*>(ImGui::GetIO().UserData)->modifiers_; }

double& Gui::dragged_value() { return static_cast<Gui*>(ImGui::GetIO().UserData)->dragged_value_; }

void Gui::complain(std::string text) {
  static_cast<Gui*>(ImGui::GetIO().UserData)->complaints_.push_back(std::move(text));
}

bool Gui::close_popups() {
  if (ImGui::GetCurrentContext()->OpenPopupStack.empty()) return false;
  ImGui::ClosePopupToLevel(0, true);
  return true;
}

void Gui::name_item(std::string_view name) {
  const ImVec2 middle = ImRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()).GetCenter();
  name_place(name.substr(name.starts_with('#') && !name.starts_with("##") ? 1 : 0), {middle.x, middle.y});
}

void Gui::name_place(std::string_view name, Cursor place) {
  static_cast<Gui*>(ImGui::GetIO().UserData)->places_.emplace(name, place);
}

std::optional<Cursor> Gui::place_of(std::string_view name) {
  const auto& places = static_cast<const Gui*>(ImGui::GetIO().UserData)->places_;
  const auto found = places.find(name);
  return found == places.end() ? std::nullopt : std::optional(found->second);
}

void Gui::begin_frame(double scale, const Surface& surface, const std::vector<InputEvent>& events) {
  // A framebuffer one pixel off the window's size is no reason to rescale.
  const double pixels_per_unit = std::max(0.25, std::round(surface.pixels_per_unit().y * 4) / 4);
  if (scale != scale_ || pixels_per_unit != pixels_per_unit_) {
    scale_ = scale;
    pixels_per_unit_ = pixels_per_unit;
    load_font(scale);
    ImGui::GetIO().FontGlobalScale = static_cast<float>(1 / pixels_per_unit);
    ImGui::GetStyle() = make_style(static_cast<float>(scale / pixels_per_unit));
  }
  ImGui_ImplOpenGL3_NewFrame();
  describe_window(surface);
  hold_taps(events);
  pace_pointer(events);
  places_.clear();
  wake_.reset();
  ImGui::NewFrame();
}

void Gui::draw() {
  ImGui::Render();
  for (bool* flag : std::exchange(held_taps_, {})) *flag = false;
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::draw_overlays() {
  ImDrawData overlays = *ImGui::GetDrawData();
  overlays.CmdListsCount = overlays.CmdListsCount > 0 && overlays.CmdLists[0] == ImGui::GetBackgroundDrawList() ? 1 : 0;
  ImGui_ImplOpenGL3_RenderDrawData(&overlays);
}

double Gui::font_pixels(double scale) { return std::round(font_height * scale); }

bool Gui::covers(Cursor cursor) {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const ImVec2 place(static_cast<float>(cursor.x), static_cast<float>(cursor.y));
  return !context.OpenPopupStack.empty() || std::ranges::any_of(context.Windows, [place](const ImGuiWindow* window) {
    return window->Active && !window->Hidden && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
           window->OuterRectClipped.Contains(place);
  });
}

bool Gui::is_typing() {
  return ImGui::GetIO().WantTextInput || ImGui::GetCurrentContext()->WantTextInputNextFrame == 1;
}

bool Gui::is_dragging() { return ImGui::IsAnyItemActive() && ImGui::IsAnyMouseDown(); }

}  // namespace escapade
