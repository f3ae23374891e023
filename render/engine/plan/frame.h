// Relates the pixels of two views.
#pragma once

#include <optional>

#include "render/math/samples/picture_map.h"
#include "render/scene/view.h"

namespace escapade {

struct Frame {
  View view;
  Size size;

  bool operator==(const Frame&) const = default;
};

inline PixelBox box_of(Size size) { return {0, 0, size.width, size.height}; }
/// The smallest box that has the nearest pixel to wherever the map takes one of `box`.
PixelBox image_of(PixelBox box, const PictureMap<double>& map);

inline Complex<double> middle(Size size) { return {0.5 * (size.width - 1), 0.5 * (size.height - 1)}; }

/// Points that fill the unit square evenly however many are taken, starting at its middle: Roberts' R2 sequence.
inline Complex<double> evenly_spread(int index) {
  return {std::fmod(0.5 + index * 0.7548776662466927, 1.0), std::fmod(0.5 + index * 0.5698402909980532, 1.0)};
}

/// Where the pixels of `from` lie in `to`.
PictureMap<double> picture_map(const Frame& from, const Frame& to);

struct PixelShift {
  int right;
  int down;
};

/// The move of the picture, if `after` is `before` panned by whole pixels and still overlaps it.
std::optional<PixelShift> whole_pixel_shift(const Frame& before, const Frame& after);

}  // namespace escapade
