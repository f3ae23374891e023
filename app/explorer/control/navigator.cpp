#include "app/explorer/control/navigator.h"

#include <algorithm>
#include <glm/common.hpp>
#include <numbers>
#include <utility>

#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr Seconds zoom_time{0.055};
constexpr double smallest_box = 5;

}  // namespace

void Navigator::set_surface(Surface surface) {
  if (!surface.empty()) surface_ = surface;
}

void Navigator::press(Drag drag, Cursor cursor) {
  drag_ = drag;
  pressed_ = cursor_ = cursor;
  panned_ = {};
}

void Navigator::move(Cursor cursor, View& view) {
  if (drag_ == Drag::pan) {
    const glm::dvec2 pixels = glm::round((cursor - pressed_) * surface_.pixels_per_unit());
    if (pixels != panned_) view = view.dragged(surface_.move_of(pixels - panned_));
    panned_ = pixels;
  } else if (drag_ == Drag::turn) {
    const ScreenOffset change = surface_.offset_of(cursor_) * conjugate(surface_.offset_of(cursor));
    view = view.turned(degrees(std::atan2(change.im, change.re)));
  }
  cursor_ = cursor;
}

std::optional<std::pair<Cursor, Cursor>> Navigator::box() const {
  return drag_ == Drag::box ? std::optional(std::pair(pressed_, cursor_)) : std::nullopt;
}

std::optional<View> Navigator::release(const View& view) {
  const glm::dvec2 extent = glm::abs(cursor_ - pressed_);
  if (std::exchange(drag_, Drag::none) != Drag::box || std::max(extent.x, extent.y) < smallest_box) return std::nullopt;
  const double share = std::max(extent.x / surface_.window.width, extent.y / surface_.window.height);
  return view.dragged(-surface_.offset_of((pressed_ + cursor_) / 2.0)).zoomed(-std::log2(share));
}

void Navigator::zoom(double octaves, ScreenOffset anchor, const View& view) {
  if (!zoom_ || zoom_->latest != view || norm(zoom_->anchor - anchor) != 0)
    zoom_ = Zoom{view, view, anchor, 0, zoom_ ? zoom_->goal - zoom_->done : 0};
  const double start = zoom_->start.log2_zoom();
  const double least = std::log2(Decimal::parse(limits::least_zoom).to_double());
  const double most = limits::most_zoom_digits * std::numbers::ln10 / std::numbers::ln2;
  zoom_->goal = std::clamp(zoom_->goal + octaves, least - start, most - start);
}

void Navigator::tick(Seconds elapsed, View& view) {
  if (!zoom_ || !is_zooming()) return;
  zoom(0, zoom_->anchor, view);
  if (!zoom_) return;
  Zoom& motion = *zoom_;
  const double left = (motion.goal - motion.done) * std::exp(-elapsed / zoom_time);
  motion.done = std::abs(left) < 0.002 ? motion.goal : motion.goal - left;
  view = motion.latest = motion.start.zoomed(motion.done, motion.anchor);
}

}  // namespace escapade
