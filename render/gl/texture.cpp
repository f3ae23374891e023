#include "render/gl/texture.h"

namespace escapade::gl {

PixelBuffer::PixelBuffer(std::size_t bytes) {
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, id());
  glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_COPY);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

Texture::Texture() {
  glBindTexture(GL_TEXTURE_2D, id());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_ONE);
}

void Texture::reserve(int width, int height) {
  glBindTexture(GL_TEXTURE_2D, id());
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (width == width_ && height == height_) return;
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  width_ = width;
  height_ = height;
}

void Texture::upload(int width, int height, Layout layout, const void* pixels) {
  reserve(width, height);
  if (pixels == nullptr) return;
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, layout == Layout::rgb ? GL_RGB : GL_RGBA, GL_UNSIGNED_BYTE,
                  pixels);
}

void Texture::upload(int width, int height, const PixelBuffer& buffer) {
  reserve(width, height);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer.id());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  // Left bound, it would swallow every later upload, ImGui's font among them.
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

std::vector<std::uint8_t> Texture::download() const {
  std::vector<std::uint8_t> rgb(3 * static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_));
  glBindTexture(GL_TEXTURE_2D, id());
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_UNSIGNED_BYTE, rgb.data());
  return rgb;
}

}  // namespace escapade::gl
