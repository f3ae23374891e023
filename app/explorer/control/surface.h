// The one place where the cursor's coordinates become the picture's.
#pragma once

#include <glm/vec2.hpp>

#include "render/scene/view.h"

namespace escapade {

/// In the window's coordinates, from the top left. These are not pixels on a scaled display.
using Cursor = glm::dvec2;

struct Surface {
  Size window{1, 1};
  Size framebuffer{1, 1};
  Cursor origin{};  ///< Where its top left corner is in the window.

  [[nodiscard]] bool empty() const { return window.empty() || framebuffer.empty(); }

  [[nodiscard]] glm::dvec2 pixels_per_unit() const {
    return {1.0 * framebuffer.width / window.width, 1.0 * framebuffer.height / window.height};
  }

  /// For a move of this many pixels right and down.
  [[nodiscard]] ScreenOffset move_of(glm::dvec2 pixels) const {
    return {pixels.x / framebuffer.height, -pixels.y / framebuffer.height};
  }

  [[nodiscard]] ScreenOffset offset_of(Cursor cursor) const {
    return move_of((cursor - origin) * pixels_per_unit() - glm::dvec2(framebuffer.width, framebuffer.height) / 2.0);
  }

  [[nodiscard]] Cursor cursor_at(ScreenOffset offset) const {
    return origin + (glm::dvec2(offset.re, -offset.im) * static_cast<double>(framebuffer.height) +
                     glm::dvec2(framebuffer.width, framebuffer.height) / 2.0) /
                        pixels_per_unit();
  }
};

}  // namespace escapade
