// Catches what is drawn while it lives. The window's own buffer would lack whatever other windows cover.
#pragma once

#include <cstdint>
#include <vector>

#include "render/gl/texture.h"

namespace escapade::gl {

class Offscreen {
 public:
  Offscreen(int width, int height) {
    texture_.upload(width, height, Layout::rgba, nullptr);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.id(), 0);
  }

  /// Packed RGB of a part, top row first. `bottom` counts up from the last row.
  [[nodiscard]] std::vector<std::uint8_t> read(int left, int bottom, int width, int height) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
    const std::size_t row_bytes = std::size_t{3} * static_cast<std::size_t>(width);
    std::vector<std::uint8_t> rgb(row_bytes * static_cast<std::size_t>(height));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int row = 0; row < height; ++row)
      glReadPixels(left, bottom + height - 1 - row, width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                   &rgb[row_bytes * static_cast<std::size_t>(row)]);
    return rgb;
  }

 private:
  Texture texture_;
  /// Deleting it gives the drawing back to the window.
  Handle<Generated<&glGenFramebuffers, &glDeleteFramebuffers>> framebuffer_;
};

}  // namespace escapade::gl
