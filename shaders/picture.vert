#version 330 core
// One triangle that covers the viewport.

// Takes a place on the viewport to one on the picture, which may have been painted for an earlier view.
uniform mat3x2 placement;
out vec2 place;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  place = placement * vec3(corner, 1.0);
  // Pictures have their top row first, and OpenGL's y grows up.
  gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
}
