// The Explorer's pictures: where they go, and how they get there.
#include <glm/common.hpp>
#include "app/explorer/explorer.h"
#include "render/gl/offscreen.h"

namespace escapade {
namespace {

/// Of a 60 Hz frame, leaving room for a kernel to overrun and for drawing.
constexpr Seconds picture_budget{0.008};

/// Takes the viewport, from 0 to 1, to the texture, which a slow backend may have painted for an earlier view.
gl::Placement placement(const Request& wanted, const Request& shown) {
  const Frame from{wanted.scene.view, wanted.size};
  const Frame to{shown.shares_plane_with(wanted) ? shown.scene.view : wanted.scene.view, shown.size};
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

/// In the framebuffer, from its bottom left as OpenGL counts.
glm::ivec2 corner_of(const Pane& pane, const Surface& window) {
  const glm::ivec2 top_left = glm::round(pane.top_left() * window.pixels_per_unit());
  return {top_left.x, window.framebuffer.height - top_left.y - pane.surface.framebuffer.height};
}

}  // namespace

void Explorer::arrange() {
  if (window_.surface().empty()) return;
  const auto pixels = [this](double ems) {
    return space_.shows_panels ? static_cast<int>(ems * Gui::font_pixels(gui_scale())) : 0;
  };
  const PanelRoom panels{pixels(Gui::dock_ems),
                         pixels(Gui::status_ems) + (space_.shows_timeline ? pixels(Gui::timeline_ems) : 0)};
  space_.controller.set_layout({window_.surface(),
                                space_.settings.side_by_side ? Arrangement::side_by_side : Arrangement::single, panels,
                                space_.frame()});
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
  controller.see(space_.status());
}

void Explorer::draw_pictures() {
  const Surface window = window_.surface();
  const Layout& layout = space_.controller.layout();
  const std::vector<SetKind> sets = space_.controller.shown_sets();
  // Clearing a large window takes a fifth of a quick frame, and mostly the pictures and the panels cover all of it.
  if (layout.is_framed() ||
      std::ranges::any_of(sets, [this](SetKind set) { return !space_.canvas_of(set).picture().shown; })) {
    glClearColor(0.03F, 0.034F, 0.046F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  for (const SetKind set : sets) {
    const Request request = space_.request(set);
    const Picture& picture = space_.canvas_of(set).picture();
    if (!picture.shown) continue;
    const glm::ivec2 corner = corner_of(layout.pane(set), window);
    glViewport(corner.x, corner.y, request.size.width, request.size.height);
    program_.draw(picture.texture, placement(request, *picture.shown));
  }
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
  const Layout& layout = space_.controller.layout();
  const Pane& seen = layout.is_split() ? layout.room() : space_.controller.pane();
  const Size size = seen.surface.framebuffer;
  const glm::ivec2 corner = corner_of(seen, window);
  const gl::Offscreen target(window.framebuffer.width, window.framebuffer.height);
  draw_pictures();
  Gui::draw_overlays();
  space_.exporter.screenshot(space_.controller.scene(), size, target.read(corner.x, corner.y, size.width, size.height));
}

}  // namespace escapade
