// A picture on the GPU, top row first, and the pixel buffer that CUDA fills it through.
#pragma once

#include <cstdint>
#include <vector>

#include "render/gl/handle.h"

namespace escapade::gl {

/// Four bytes a pixel.
class PixelBuffer {
 public:
  explicit PixelBuffer(std::size_t bytes);

  [[nodiscard]] GLuint id() const { return buffer_.id(); }

 private:
  BufferHandle buffer_;
};

enum class Layout : std::uint8_t { rgb, rgba };

/// Always opaque: the fourth byte of a pixel is ignored.
class Texture {
 public:
  Texture();

  /// With null, it only takes that size.
  void upload(int width, int height, Layout layout, const void* pixels);
  void upload(int width, int height, const PixelBuffer& buffer);
  /// Packed RGB.
  [[nodiscard]] std::vector<std::uint8_t> download() const;

  [[nodiscard]] GLuint id() const { return texture_.id(); }

 private:
  void reserve(int width, int height);

  TextureHandle texture_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace escapade::gl
