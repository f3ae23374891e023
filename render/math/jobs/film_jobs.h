// Draws a video's frames from key frames: larger rasters that each serve a run of them.
#pragma once

#include "render/math/jobs/pixel_jobs.h"

namespace escapade {

enum class Axis : std::uint8_t { across, down };

/// Makes a raster from the rows or columns of two others in turn: an earlier key frame's, and new ones between them.
struct InterleaveJob : RasterJob {
  Raster earlier;
  Raster between;
  Axis axis;
  int left;  ///< Of `earlier`, where the raster's top left sample is.
  int top;
  float octaves;  ///< By which the view has been zoomed since.

  ESCAPADE_HD void operator()(int x, int y) const {
    const bool is_new = ((axis == Axis::across ? x : y) & 1) != 0;
    const int column = axis == Axis::across ? x / 2 : x;
    const int row = axis == Axis::down ? y / 2 : y;
    const Raster& source = is_new ? between : earlier;
    const std::uint32_t from = is_new ? between.slot(column, row) : earlier.slot(left + column, top + row);
    const Sample sample = source.samples[from];
    raster.samples[raster.slot(x, y)] = sample.without_state();
    if (!sample.is_decided()) return;
    PlaneValues values = source.planes.at(from);
    values[Plane::distance] += is_new ? 0 : octaves;
    raster.planes.put(raster.slot(x, y), values);
  }
};

/// A colour in four bytes: the square roots of its channels, in ten bits each.
class PackedLight {
 public:
  ESCAPADE_HD explicit PackedLight(Light light)
      : bits_(part(light.red) | part(light.green) << 10 | part(light.blue) << 20) {}

  [[nodiscard]] ESCAPADE_HD Light light() const {
    return {channel(bits_), channel(bits_ >> 10), channel(bits_ >> 20), 1};
  }

 private:
  static constexpr int top = 1023;

  ESCAPADE_HD static int part(float linear) {
    return static_cast<int>(mul_add(sqrtf(clamped(linear, 0, 1)), 1.0F * top, 0.5F));
  }

  ESCAPADE_HD static float channel(int bits) {
    // As the low bits of 2^23, which is quicker than a conversion.
    const float root = mul_add(bits_as<float>((bits & top) | 0x4b000000) - 0x1p23F, 1.0F / top, 0.0F);
    return root * root;
  }

  int bits_;
};

/// Colours the samples in a box of a raster, once for all the pixels that will use each.
struct ShadeJob {
  Raster raster;
  PixelBox box;
  ColourMap colours;
  PackedLight* lights;  ///< In the shape of the box.

  [[nodiscard]] ESCAPADE_HD int columns() const { return box.width(); }
  [[nodiscard]] ESCAPADE_HD int rows() const { return box.height(); }

  ESCAPADE_HD void operator()(int x, int y) const {
    lights[y * columns() + x] = PackedLight(shade_slot(colours, raster, raster.slot(box.left + x, box.top + y)));
  }
};

/// Writes a video frame from the colours of the samples under each pixel.
struct ResampleJob {
  const PackedLight* lights;
  int last_column;
  int last_row;
  const Transfer* transfer;
  PictureMap<float> map;
  Complex<float> radius;  ///< Of the tent filter along each axis, in samples: at least 1.
  RgbTarget target;
  int height;

  [[nodiscard]] ESCAPADE_HD int columns() const { return target.width; }
  [[nodiscard]] ESCAPADE_HD int rows() const { return height; }

  ESCAPADE_HD void operator()(int x, int y) const {
    const Complex<float> place = map(static_cast<float>(x), static_cast<float>(y));
    const int left = greater(static_cast<int>(ceilf(place.re - radius.re)), 0);
    const int right = lesser(static_cast<int>(place.re + radius.re), last_column);
    const int bottom = lesser(static_cast<int>(place.im + radius.im), last_row);
    Light sum{};
    for (int row = greater(static_cast<int>(ceilf(place.im - radius.im)), 0); row <= bottom; ++row) {
      const float row_weight = radius.im - fabsf(static_cast<float>(row) - place.im);
      for (int column = left; column <= right; ++column) {
        const float weight = row_weight * (radius.re - fabsf(static_cast<float>(column) - place.re));
        const Light light = lights[row * (last_column + 1) + column].light();
        sum = {mul_add(light.red, weight, sum.red), mul_add(light.green, weight, sum.green),
               mul_add(light.blue, weight, sum.blue), sum.weight + weight};
      }
    }
    target.put(*transfer, x, y, sum * (1 / sum.weight));
  }
};

/// Motion blur: each pixel becomes the mean of what passes under it while the shutter is open.
struct BlurJob {
  const std::uint8_t* sharp;  ///< 8-bit RGB, in the shape of the target.
  const Transfer* transfer;
  /// Where a pixel's content lies in the sharp frame, when the shutter opens and when it closes.
  PictureMap<float> opening;
  PictureMap<float> closing;
  RgbTarget target;
  int height;

  [[nodiscard]] ESCAPADE_HD int columns() const { return target.width; }
  [[nodiscard]] ESCAPADE_HD int rows() const { return height; }

  ESCAPADE_HD void operator()(int x, int y) const {
    constexpr float most_taps = 48;
    const Complex<float> first = opening(static_cast<float>(x), static_cast<float>(y));
    const Complex<float> path = closing(static_cast<float>(x), static_cast<float>(y)) - first;
    const auto taps = static_cast<int>(lesser(1.5F + quick_root(norm(path)), most_taps));
    Light sum{};
    for (int tap = 0; tap < taps; ++tap)
      sum = plus(sum, between(first + scaled(path, (static_cast<float>(tap) + 0.5F) / static_cast<float>(taps))), 1);
    target.put(*transfer, x, y, sum * (1 / static_cast<float>(taps)));
  }

 private:
  [[nodiscard]] ESCAPADE_HD Light between(Complex<float> place) const {
    const float x = clamped(place.re, 0, static_cast<float>(target.width - 1));
    const float y = clamped(place.im, 0, static_cast<float>(height - 1));
    const auto left = static_cast<int>(x);
    const auto top = static_cast<int>(y);
    const int right = lesser(left + 1, target.width - 1);
    const int bottom = lesser(top + 1, height - 1);
    const float across = x - static_cast<float>(left);
    return mix(mix(pixel(left, top), pixel(right, top), across), mix(pixel(left, bottom), pixel(right, bottom), across),
               y - static_cast<float>(top));
  }

  [[nodiscard]] ESCAPADE_HD Light pixel(int x, int y) const {
    const std::uint8_t* const rgb = sharp + 3 * (static_cast<std::size_t>(y) * static_cast<std::size_t>(target.width) +
                                                 static_cast<std::size_t>(x));
    return {transfer->of_byte[rgb[0]], transfer->of_byte[rgb[1]], transfer->of_byte[rgb[2]], 1};
  }
};

}  // namespace escapade
