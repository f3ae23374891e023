// Draws a texture over the whole viewport.
#pragma once

#include <array>

#include "render/gl/texture.h"

namespace escapade::gl {

class PictureProgram {
 public:
  /// Throws std::runtime_error with the driver's log.
  PictureProgram();

  /// `placement` is three columns of two: it takes (x, y, 1) on the viewport to a place on the texture, both from 0 to
  /// 1 and from the top left.
  void draw(const Texture& texture, const std::array<float, 6>& placement) const;

 private:
  ProgramHandle program_;
  VertexArrayHandle vertices_;
};

}  // namespace escapade::gl
