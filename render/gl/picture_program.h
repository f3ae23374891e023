// Draws a texture over the whole viewport.
#pragma once

#include <array>

#include "render/gl/texture.h"

namespace escapade::gl {

/// Three columns of two: it takes (x, y, 1) on the viewport to a place on the texture, both from 0 to 1 and from the
/// top left.
using Placement = std::array<float, 6>;
/// For a texture of the viewport's size, which is then shown pixel for pixel.
constexpr Placement unmoved{1, 0, 0, 1, 0, 0};

class PictureProgram {
 public:
  /// Throws std::runtime_error with the driver's log.
  PictureProgram();

  void draw(const Texture& texture, const Placement& placement) const;

 private:
  ProgramHandle program_;
  VertexArrayHandle vertices_;
  SamplerHandle nearest_;
};

}  // namespace escapade::gl
