// RAII for OpenGL objects. The context must be current whenever one is made or destroyed.
#pragma once

#include <glad/gl.h>

#include <utility>

namespace escapade::gl {

template <class Traits>
class Handle {
 public:
  Handle() : id_(Traits::create()) {}
  explicit Handle(GLuint id) : id_(id) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle() {
    if (id_ != 0) Traits::destroy(id_);
  }

  [[nodiscard]] GLuint id() const { return id_; }

 private:
  GLuint id_;
};

/// For objects with a glGen and a glDelete function, given by the addresses of GLAD's pointers.
template <auto* generate, auto* remove>
struct Generated {
  static GLuint create() {
    GLuint id = 0;
    (*generate)(1, &id);
    return id;
  }
  static void destroy(GLuint id) { (*remove)(1, &id); }
};

template <auto* remove>
struct Created {
  static void destroy(GLuint id) { (*remove)(id); }
};

using BufferHandle = Handle<Generated<&glGenBuffers, &glDeleteBuffers>>;
using TextureHandle = Handle<Generated<&glGenTextures, &glDeleteTextures>>;
using VertexArrayHandle = Handle<Generated<&glGenVertexArrays, &glDeleteVertexArrays>>;
using SamplerHandle = Handle<Generated<&glGenSamplers, &glDeleteSamplers>>;
using ShaderHandle = Handle<Created<&glDeleteShader>>;
using ProgramHandle = Handle<Created<&glDeleteProgram>>;

}  // namespace escapade::gl
