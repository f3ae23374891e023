#include "render/gl/picture_program.h"

#include <stdexcept>
#include <string>

#include "assets/embedded.h"

namespace escapade::gl {
namespace {

void require(GLuint object, GLenum status, PFNGLGETSHADERIVPROC query, PFNGLGETSHADERINFOLOGPROC read_log) {
  GLint succeeded = GL_FALSE;
  query(object, status, &succeeded);
  if (succeeded == GL_TRUE) return;
  std::array<char, 1024> log{};
  read_log(object, log.size(), nullptr, log.data());
  throw std::runtime_error(std::string("OpenGL rejected a shader: ") + log.data());
}

ShaderHandle compile(GLenum stage, std::string_view source) {
  ShaderHandle shader(glCreateShader(stage));
  const char* const text =
      source.data();  // NOLINT(bugprone-suspicious-stringview-data-usage): the length goes with it.
  const auto length = static_cast<GLint>(source.size());
  glShaderSource(shader.id(), 1, &text, &length);
  glCompileShader(shader.id());
  require(shader.id(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
  return shader;
}

}  // namespace

PictureProgram::PictureProgram() : program_(glCreateProgram()) {
  const ShaderHandle vertex = compile(GL_VERTEX_SHADER, embedded("shaders/picture.vert"));
  const ShaderHandle fragment = compile(GL_FRAGMENT_SHADER, embedded("shaders/picture.frag"));
  glAttachShader(program_.id(), vertex.id());
  glAttachShader(program_.id(), fragment.id());
  glLinkProgram(program_.id());
  require(program_.id(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
  glSamplerParameteri(nearest_.id(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glSamplerParameteri(nearest_.id(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void PictureProgram::draw(const Texture& texture, const Placement& placement) const {
  glUseProgram(program_.id());
  glUniformMatrix3x2fv(glGetUniformLocation(program_.id(), "placement"), 1, GL_FALSE, placement.data());
  glBindTexture(GL_TEXTURE_2D, texture.id());
  glBindVertexArray(vertices_.id());
  // Interpolation would let rounding mix in a trace of each pixel's neighbour.
  if (placement == unmoved) glBindSampler(0, nearest_.id());
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glBindSampler(0, 0);
}

}  // namespace escapade::gl
