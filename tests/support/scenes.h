// Short ways to write scenes.
#pragma once

#include "render/io/native/library.h"
#include "render/io/native/scene_keys.h"
#include "render/io/text/names.h"
#include "render/reference/power_reference.h"

namespace escapade::testing {

inline Point point(std::string_view re, std::string_view im) { return {Decimal::parse(re), Decimal::parse(im)}; }

/// Its Julia set has a Siegel disc, in which nothing escapes and no shortcut helps, so every iteration is done.
inline Point siegel_c() { return point("-0.390540870218400", "-0.586787907346969"); }

inline Scene mandelbrot(const Point& centre, std::string_view zoom, std::optional<std::int64_t> iterations) {
  Scene scene = default_scene();
  scene.set = SetKind::mandelbrot;
  scene.view = {centre, Decimal::parse(zoom)};
  scene.iterations = iterations;
  return scene;
}

inline Scene julia(const Point& c, const Point& centre, std::string_view zoom, std::optional<std::int64_t> iterations) {
  Scene scene = mandelbrot(centre, zoom, iterations);
  scene.set = SetKind::julia;
  scene.c = c;
  return scene;
}

inline const PowerReference& power_reference(const std::shared_ptr<const Reference>& reference) {
  return dynamic_cast<const PowerReference&>(*reference);
}

/// Sets one key, as its flag would.
inline void set_key(Look& look, const char* key, std::string_view value) {
  look = with_keys({{.look = look}}, {{key, {{std::string(value)}, key}}}).scene.look;
}

inline void colour_as(Look& look, std::string_view colouring) { set_key(look, "colouring", colouring); }

/// In its own palette, by the plain count.
inline Scene plain_preset(std::string_view id) {
  Scene scene = named_preset(id).scene;
  scene.look = {.palette = scene.look.palette};
  return scene;
}

/// A point of c's Julia set to about `digits` places: the repelling fixed point, pulled back along seeded branches.
inline Point on_julia_set(const Point& c, long digits, unsigned seed = 1) {
  const long bits = 4 * digits + 64;
  const BigComplex constant = c.to_big(bits);
  BigComplex z(wide(0.25), bits);
  z -= constant;
  z.take_root();
  z += BigComplex(wide(0.5), bits);
  for (long step = 0; step < 4 * digits; ++step) {
    z -= constant;
    z.take_root();
    seed = seed * 1664525U + 1013904223U;
    if (seed >> 31 != 0) z.negate();
  }
  return Point::rounded(z, digits + 10);
}

}  // namespace escapade::testing
