// The pixel jobs that put samples on screen. A finished picture is painted straight from its samples. An unfinished one
// is composed of sheets: each is coloured at its own resolution, and the finest one that knows a place shows there.
#pragma once

#include "render/math/jobs/pixel_jobs.h"

namespace escapade {

/// In the byte order of GL_RGBA, with the colours already multiplied by the opacity.
struct alignas(4) ScreenPixel {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
  std::uint8_t opacity;
};

/// `noise`, inside (0, 1), decides the rounding.
ESCAPADE_HD ScreenPixel quantised(const ColourMap& colours, Light light, float noise, float opacity = 1) {
  const auto byte = [&](float share) {
    return static_cast<std::uint8_t>(static_cast<int>(mul_add(share, 255 * opacity, noise)));
  };
  return {byte(colours.encode(light.red)), byte(colours.encode(light.green)), byte(colours.encode(light.blue)),
          byte(1)};
}

/// Writes the window from a raster in which every pixel has its sample.
struct PaintJob : RasterJob {
  ColourMap colours;
  const Light* sums;  ///< Null until anti-aliasing has begun.
  ScreenPixel* screen;

  ESCAPADE_HD void operator()(int x, int y) const {
    screen[y * raster.width + x] = quantised(colours, mean_light(colours, raster, sums, x, y), dither(x, y));
  }
};

/// Gives pending samples the nearest decided one of a raster that is at least as fine.
struct SeedJob : RasterJob {
  Raster source;
  PictureMap<float> to_source;

  ESCAPADE_HD void operator()(int x, int y) const {
    const Complex<float> place = to_source(static_cast<float>(x), static_cast<float>(y));
    const auto column = static_cast<int>(floorf(place.re + 0.5F));
    const auto row = static_cast<int>(floorf(place.im + 0.5F));
    const std::uint32_t to = raster.slot(x, y);
    if (!source.box().holds(column, row) || !raster.samples[to].is_pending()) return;
    const std::uint32_t from = source.slot(column, row);
    raster.samples[to] = source.samples[from].without_state();
    if (source.samples[from].is_decided()) raster.planes.put(to, source.planes.at(from));
  }
};

/// How opaque a sheet is, at nodes 2^shift samples apart. It falls smoothly to 0 before the samples end, so that the
/// step in sharpness to the sheet below leaves no seam.
struct Feather {
  float* nodes = nullptr;  ///< Null for a sheet that is opaque throughout.
  int across = 0;
  int down = 0;
  int shift = 0;

  [[nodiscard]] ESCAPADE_HD float at(int x, int y) const {
    if (nodes == nullptr) return 1;
    const float* const corner = &nodes[(y >> shift) * across + (x >> shift)];
    const float unit = power_of_two<float>(-shift);
    const float u = static_cast<float>(x & ((1 << shift) - 1)) * unit;
    const float v = static_cast<float>(y & ((1 << shift) - 1)) * unit;
    const float upper = mul_add(corner[1] - corner[0], u, corner[0]);
    const float lower = mul_add(corner[across + 1] - corner[across], u, corner[across]);
    return mul_add(lower - upper, v, upper);
  }
};

struct FeatherJob {
  Raster raster;
  Feather feather;
  /// The samples in view. Where that goes past the raster, the raster's edge is in view and has to fade.
  PixelBox view;

  [[nodiscard]] ESCAPADE_HD int columns() const { return feather.across; }
  [[nodiscard]] ESCAPADE_HD int rows() const { return feather.down; }

  ESCAPADE_HD void operator()(int x, int y) const {
    // The share of started samples nearby is about a half at the edge of those that are started, whatever its shape.
    constexpr int reach = 2;
    int started = 0;
    for (int row = y - reach; row <= y + reach; ++row) {
      for (int column = x - reach; column <= x + reach; ++column) started += is_started(column, row) ? 1 : 0;
    }
    const float share = static_cast<float>(started) / ((2 * reach + 1) * (2 * reach + 1));
    feather.nodes[y * feather.across + x] = clamped((share - 0.6F) / 0.4F, 0, 1);
  }

 private:
  [[nodiscard]] ESCAPADE_HD bool is_started(int column, int row) const {
    const int step = 1 << feather.shift;
    const int x = greater(view.left, lesser(column * step, view.right - 1));
    const int y = greater(view.top, lesser(row * step, view.bottom - 1));
    return raster.box().holds(x, y) && !raster.samples[raster.slot(x, y)].is_pending();
  }
};

/// Colours a box of a sheet. What is not known yet is clear.
struct ColourJob {
  Raster raster;
  PixelBox box;
  ColourMap colours;
  Feather feather;
  std::int64_t looks_inside;  ///< A point that has lasted this long is drawn as inside until it proves otherwise.
  ScreenPixel* pixels;        ///< Of the box.

  [[nodiscard]] ESCAPADE_HD int columns() const { return box.width(); }
  [[nodiscard]] ESCAPADE_HD int rows() const { return box.height(); }

  ESCAPADE_HD void operator()(int column, int row) const {
    const int x = box.left + column;
    const int y = box.top + row;
    const std::uint32_t slot = raster.slot(x, y);
    const Sample sample = raster.samples[slot];
    const float opacity = !sample.is_pending() && sample.is_final_for(looks_inside) ? feather.at(x, y) : 0;
    pixels[row * box.width() + column] =
        opacity > 0 ? quantised(colours, shade_slot(colours, raster, slot), 0.5F, opacity) : ScreenPixel{};
  }
};

/// The four bytes of a ScreenPixel, two in each word, with room to be multiplied by up to 256.
struct SpreadPixel {
  std::uint32_t red_blue = 0;
  std::uint32_t green_opacity = 0;

  static constexpr std::uint32_t bytes = 0x00ff00ffU;

  ESCAPADE_HD static SpreadPixel of(ScreenPixel pixel) {
    const auto word = bits_as<std::uint32_t>(pixel);
    return {word & bytes, (word >> 8) & bytes};
  }

  ESCAPADE_HD void add(SpreadPixel other, std::uint32_t weight) {
    red_blue += other.red_blue * weight;
    green_opacity += other.green_opacity * weight;
  }

  /// Of a sum whose weights add up to 256.
  [[nodiscard]] ESCAPADE_HD SpreadPixel mean() const {
    constexpr std::uint32_t halves = 0x00800080U;
    return {((red_blue + halves) >> 8) & bytes, ((green_opacity + halves) >> 8) & bytes};
  }

  [[nodiscard]] ESCAPADE_HD std::uint32_t opacity() const { return green_opacity >> 16; }
  [[nodiscard]] ESCAPADE_HD ScreenPixel packed() const { return bits_as<ScreenPixel>(red_blue | green_opacity << 8); }
};

enum class Interpolation : std::uint8_t {
  none,  ///< For a sheet whose samples lie on the pixels.
  /// A quadratic B-spline. It blurs by the same amount wherever a pixel falls between samples, so their grid does not
  /// show, as it would through linear interpolation.
  spline,
};

/// What a ColourJob wrote, and where it lies.
struct ColouredSheet {
  const ScreenPixel* pixels;
  int width;
  int height;
  PictureMap<float> from_screen;
  Interpolation interpolation;

  [[nodiscard]] ESCAPADE_HD SpreadPixel at(int x, int y) const {
    const Complex<float> place = from_screen(static_cast<float>(x), static_cast<float>(y));
    // Half a sample past the last, and a little more for rounding.
    constexpr float reach = 0.51F;
    if (!(place.re > -reach && place.im > -reach && place.re < static_cast<float>(width - 1) + reach &&
          place.im < static_cast<float>(height - 1) + reach))
      return {};
    if (interpolation == Interpolation::spline) return smoothed(place);
    const Complex<float> from_corner = place + Complex<float>{0.5F, 0.5F};
    return SpreadPixel::of(pixels[static_cast<int>(from_corner.im) * width + static_cast<int>(from_corner.re)]);
  }

 private:
  /// The three samples that a place draws on along one axis, with weights that add up to 256.
  struct Taps {
    int index[3];             // NOLINT(*-avoid-c-arrays): std::array is not available in device code.
    std::uint32_t weight[3];  // NOLINT(*-avoid-c-arrays)

    ESCAPADE_HD Taps(float place, int size) {
      // In 256ths of a sample, and moved up by 1.5 so that the conversion rounds down.
      const auto fixed = static_cast<std::uint32_t>(static_cast<int>(mul_add(place, 256.0F, 384.5F)));
      const std::uint32_t part = fixed & 255U;
      weight[0] = ((256 - part) * (256 - part) + 256) >> 9;
      weight[2] = (part * part + 256) >> 9;
      weight[1] = 256 - weight[0] - weight[2];
      ESCAPADE_UNROLL
      for (int i = 0; i < 3; ++i) index[i] = greater(0, lesser(static_cast<int>(fixed >> 8) - 2 + i, size - 1));
    }
  };

  [[nodiscard]] ESCAPADE_HD SpreadPixel smoothed(Complex<float> place) const {
    const Taps across(place.re, width);
    const Taps down(place.im, height);
    SpreadPixel sum;
    ESCAPADE_UNROLL
    for (int row = 0; row < 3; ++row) {
      SpreadPixel line;
      ESCAPADE_UNROLL
      for (int column = 0; column < 3; ++column)
        line.add(SpreadPixel::of(pixels[down.index[row] * width + across.index[column]]), across.weight[column]);
      sum.add(line.mean(), down.weight[row]);
    }
    return sum.mean();
  }
};

/// The colour for places that no sheet knows: that of the quickest pixels in view, which is what lies around it.
struct BackclothJob {
  ColourMap colours;
  ScreenPixel* backcloth;

  [[nodiscard]] ESCAPADE_HD static int columns() { return 1; }
  [[nodiscard]] ESCAPADE_HD static int rows() { return 1; }

  ESCAPADE_HD void operator()(int /*x*/, int /*y*/) const {
    const Sample quickest = Sample::escaped(colours.fit.base, exp2f(1.5F * colours.log2_bailout_norm));
    *backcloth = quantised(colours, colours.fit.base > 0 ? colours.shade(quickest) : colours.inside, 0.5F);
  }
};

constexpr int most_sheets = 10;

/// Writes the window from sheets, each of which shows through those before it.
struct ComposeJob {
  ColouredSheet sheets[most_sheets];  // NOLINT(*-avoid-c-arrays)
  int count;
  const ScreenPixel* backcloth;  ///< One colour, behind them all.
  ScreenPixel* screen;
  int width;
  int height;

  [[nodiscard]] ESCAPADE_HD int columns() const { return width; }
  [[nodiscard]] ESCAPADE_HD int rows() const { return height; }

  ESCAPADE_HD void operator()(int x, int y) const {
    SpreadPixel sum;
    std::uint32_t clear = 256;
    for (int i = 0; i < count && clear != 0; ++i) {
      const SpreadPixel pixel = sheets[i].at(x, y);
      sum.add(pixel, clear);
      // Rounding down keeps the sum within its 16 bits.
      clear = clear * (255 - pixel.opacity()) / 255;
    }
    if (clear != 0) sum.add(SpreadPixel::of(*backcloth), clear);
    screen[y * width + x] = sum.mean().packed();
  }
};

}  // namespace escapade
