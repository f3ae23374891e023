// The Explorer's pictures: where they go, and how they get there.
#include "app/explorer/explorer.h"
#include "render/gl/offscreen.h"

namespace escapade {
namespace {

/// Of a 60 Hz frame, leaving room for a kernel to overrun and for drawing.
constexpr Seconds picture_budget{0.008};

/// Takes the viewport, from 0 to 1, to the texture, which a slow backend may have painted for an earlier view.
gl::Placement placement(const Request& wanted, const Request& shown) {
  const Frame from{wanted.scene.view, wanted.size};
  const Frame to{shown.scene.same_iteration(wanted.scene) ? shown.scene.view : wanted.scene.view, shown.size};
  if (from == to) return gl::unmoved;
  const PictureMap<float> map = picture_map(from, to).in_floats();
  const auto width = static_cast<float>(to.size.width);
  const auto height = static_cast<float>(to.size.height);
  const Complex<float> across = scaled(map.column, static_cast<float>(from.size.width));
  const Complex<float> down = scaled(map.row, static_cast<float>(from.size.height));
  const Complex<float> corner = map(-0.5F, -0.5F) + Complex<float>{0.5F, 0.5F};
  return {across.re / width, across.im / height, down.re / width,
          down.im / height,  corner.re / width,  corner.im / height};
}

int in_pixels(double units, const Surface& window) {
  return static_cast<int>(std::lround(units * window.pixels_per_unit().x));
}

/// Clearing the whole of a large window would take a fifth of a quick frame.
void clear_columns(int left, int right, const Surface& window) {
  if (right <= left) return;
  glEnable(GL_SCISSOR_TEST);
  glScissor(left, 0, right - left, window.framebuffer.height);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace

void Explorer::arrange() {
  if (window_.surface().empty()) return;
  const int dock = space_.shows_panels ? static_cast<int>(Gui::dock_ems * Gui::font_pixels(gui_scale())) : 0;
  space_.controller.set_layout(
      {window_.surface(), space_.settings.side_by_side ? Arrangement::side_by_side : Arrangement::single, dock});
}

void Explorer::refresh_pictures() {
  Controller& controller = space_.controller;
  const std::vector<SetKind> sets = controller.shown_sets();
  const auto has_work = [this](SetKind set) {
    const Picture& picture = space_.canvas_of(set).picture();
    return picture.status.is_busy() || picture.shown != space_.request(set);
  };
  const Seconds budget =
      picture_budget / std::max<double>(static_cast<double>(std::ranges::count_if(sets, has_work)), 1);
  for (const SetKind set : sets) space_.canvas_of(set).refresh(space_.request(set), controller.focus(set), budget);
  space_.read_canvases();
  controller.see(space_.status().sketch);
}

void Explorer::draw_pictures() {
  const Surface window = window_.surface();
  int covered = 0;
  for (const SetKind set : space_.controller.shown_sets()) {
    const Request request = space_.request(set);
    const Picture& picture = space_.canvas_of(set).picture();
    if (!picture.shown) continue;
    const int left = in_pixels(space_.controller.layout().pane(set).surface.origin.x, window);
    clear_columns(covered, left, window);
    glViewport(left, 0, request.size.width, request.size.height);
    program_.draw(picture.texture, placement(request, *picture.shown));
    covered = left + request.size.width;
  }
  clear_columns(covered, window.framebuffer.width, window);
  // The GPU draws this while the panels are laid out.
  glFlush();
}

bool Explorer::is_rendering() const {
  return std::ranges::any_of(space_.controller.shown_sets(), [this](SetKind set) {
    const Picture& picture = space_.canvas_of(set).picture();
    return picture.status.is_busy() || (picture.shown != space_.request(set) && picture.status.stage != Stage::failed);
  });
}

void Explorer::save_overlaid_screenshot() {
  const Surface window = window_.surface();
  const int dock = in_pixels(space_.controller.layout().dock(), window);
  const Size size{window.framebuffer.width - dock, window.framebuffer.height};
  const gl::Offscreen target(window.framebuffer.width, window.framebuffer.height);
  draw_pictures();
  Gui::draw_overlays();
  space_.exporter.screenshot(space_.controller.scene(), size, target.read(dock, size.width));
}

}  // namespace escapade
