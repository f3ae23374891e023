// Relates the pixels of two views.
#pragma once

#include <optional>

#include "render/math/pixel_jobs.h"
#include "render/scene/view.h"

namespace escapade {

struct Frame {
  View view;
  Size size;

  bool operator==(const Frame&) const = default;
};

/// Where the pixels of `from` lie in `to`.
PictureMap picture_map(const Frame& from, const Frame& to);

struct PixelShift {
  int right;
  int down;
};

/// The move of the picture, if `after` is `before` panned by whole pixels and still overlaps it.
std::optional<PixelShift> whole_pixel_shift(const Frame& before, const Frame& after);

}  // namespace escapade
