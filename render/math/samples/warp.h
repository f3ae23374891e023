// A warp sends each pixel to another place in the view before it is iterated. It is the preview of a Julia morphing.
#pragma once

#include "render/math/formula/folded_power.h"
#include "render/math/samples/picture_map.h"

namespace escapade {

constexpr int most_warp_steps = 24;
/// In view heights. The reference is made to serve this far out, and what lies further is drawn flat.
constexpr int warp_radius = 16;

/// Each step takes a screen offset w to step(f(w)), where f is the formula without its c. The last step acts first.
struct Warp {
  FoldedPower formula;
  int count = 0;
  PictureMap<float> steps[most_warp_steps];  // NOLINT(*-avoid-c-arrays): device code cannot index a std::array.

  ESCAPADE_HD Complex<float> operator()(Complex<float> w) const {
    for (int i = count - 1; i >= 0; --i) {
      const Complex<float> power = formula.step(w, Complex<float>{});
      w = steps[i](power.re, power.im);
      if (!(norm(w) < warp_radius * warp_radius)) return {warp_radius, 0};
    }
    return w;
  }

  // NOLINTNEXTLINE(*-memory-comparison): it has no padding, and at worst a warp is drawn again.
  bool operator==(const Warp& other) const { return memcmp(this, &other, sizeof other) == 0; }
};

/// Works out where each sample of a raster is to be taken.
struct WarpJob {
  Warp warp;
  PictureMap<float> to_screen;  ///< From a sample's column and row to its screen offset.
  float picture_height;
  PixelOffset* places;
  int width;
  int height;

  [[nodiscard]] ESCAPADE_HD int columns() const { return width; }
  [[nodiscard]] ESCAPADE_HD int rows() const { return height; }

  ESCAPADE_HD void operator()(int x, int y) const {
    const Complex<float> place = warp(to_screen(static_cast<float>(x), static_cast<float>(y)));
    places[y * width + x] = {place.re * picture_height, place.im * picture_height};
  }
};

}  // namespace escapade
