#version 330 core

uniform sampler2D picture;
in vec2 place;
out vec4 colour;

void main() {
  // A place that is a pixel's centre but for rounding gets exactly that pixel.
  vec2 size = vec2(textureSize(picture, 0));
  colour = texture(picture, round(place * size * 8.0) / (size * 8.0));
}
