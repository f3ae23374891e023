// Work that treats each pixel on its own. A backend calls `job(x, y)` for all of `columns()` by `rows()`.
#pragma once

#include "render/math/colour/colour_map.h"
#include "render/math/samples/raster.h"

namespace escapade {

/// A fixed noise, inside (0, 1) so that a colour on a quantisation level stays on it.
ESCAPADE_HD float dither(int x, int y) {
  std::uint32_t hash = static_cast<std::uint32_t>(x) * 0x9e3779b1U + static_cast<std::uint32_t>(y) * 0x85ebca77U;
  hash = (hash ^ (hash >> 15)) * 0x2c1b3c6dU;
  return mul_add(static_cast<float>(static_cast<int>(hash >> 16)), 0.9F / 65536, 0.05F);
}

ESCAPADE_HD Light shade_slot(const ColourMap& colours, const Raster& raster, std::uint32_t slot) {
  return colours.shade(raster.samples[slot], raster.planes, slot);
}

/// The mean of a pixel's samples, of which only that in the raster has been taken if `sums` is null.
ESCAPADE_HD Light mean_light(const ColourMap& colours, const Raster& raster, const Light* sums, int x, int y) {
  if (sums == nullptr) return shade_slot(colours, raster, raster.slot(x, y));
  const Light sum = sums[y * raster.width + x];
  return sum * (1 / sum.weight);
}

struct RasterJob {
  Raster raster;
  [[nodiscard]] ESCAPADE_HD int columns() const { return raster.width; }
  [[nodiscard]] ESCAPADE_HD int rows() const { return raster.height; }
};

enum class StoredStates : std::uint8_t { keep, drop };

/// Makes every sample outside a box pending.
struct ForgetJob : RasterJob {
  PixelBox kept;
  StoredStates states = StoredStates::keep;

  ESCAPADE_HD void operator()(int x, int y) const {
    Sample& sample = raster.samples[raster.slot(x, y)];
    if (!kept.holds(x, y)) {
      sample = Sample::pending();
    } else if (states == StoredStates::drop) {
      sample = sample.without_state();
    }
  }
};

/// Copies out samples spread evenly over a lattice in a box, for the statistics of the view.
struct SurveyJob {
  Raster raster;
  PixelBox box;
  Sample* output;
  int stride;
  int across;
  int down;

  [[nodiscard]] ESCAPADE_HD int columns() const { return across; }
  [[nodiscard]] ESCAPADE_HD int rows() const { return down; }

  ESCAPADE_HD void operator()(int x, int y) const {
    const int column = (2 * x + 1) * ((box.width() + stride - 1) / stride) / (2 * across);
    const int row = (2 * y + 1) * ((box.height() + stride - 1) / stride) / (2 * down);
    output[y * across + x] = raster.samples[raster.slot(box.left + column * stride, box.top + row * stride)];
  }
};

enum class BitDepth : std::uint8_t { eight = 8, sixteen = 16 };

/// Where a tile's packed RGB rows go, as PNG and ffmpeg take them: 16-bit channels have the high byte first.
struct RgbTarget {
  std::uint8_t* bytes;
  int width;
  int first_row;  ///< The tile's place in the whole picture, so that the dither has no seams.
  BitDepth depth = BitDepth::eight;

  ESCAPADE_HD void put(const Transfer& transfer, int x, int y, Light light) const {
    const float noise = dither(x, y + first_row);
    const std::size_t first =
        (static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x)) * 3;
    const auto channel = [&](std::size_t place, float linear) {
      if (depth == BitDepth::eight) {
        bytes[place] = static_cast<std::uint8_t>(static_cast<int>(mul_add(transfer.encode(linear), 255.0F, noise)));
      } else {
        const auto value = static_cast<int>(mul_add(transfer.encode(linear), 65535.0F, 0.5F));
        bytes[2 * place] = static_cast<std::uint8_t>(value >> 8);
        bytes[2 * place + 1] = static_cast<std::uint8_t>(value);
      }
    };
    channel(first, light.red);
    channel(first + 1, light.green);
    channel(first + 2, light.blue);
  }
};

/// Writes a finished tile for a file.
struct DevelopJob : RasterJob {
  ColourMap colours;
  const Light* sums;  ///< Null with one sample a pixel.
  RgbTarget target;
  Light* lights = nullptr;  ///< If there are any, they take the place of the target.

  ESCAPADE_HD void operator()(int x, int y) const {
    const Light light = mean_light(colours, raster, sums, x, y);
    if (lights != nullptr) {
      lights[y * raster.width + x] = light;
    } else {
      target.put(colours.tables->transfer, x, y, light);
    }
  }
};

/// Sums squares of colours, for a picture that is a whole number of times smaller.
struct ShrinkJob {
  const Light* lights;
  Light* sums;
  int factor;
  int width;  ///< Of the sums.
  int height;

  [[nodiscard]] ESCAPADE_HD int columns() const { return width; }
  [[nodiscard]] ESCAPADE_HD int rows() const { return height; }

  ESCAPADE_HD void operator()(int x, int y) const {
    Light sum{0, 0, 0, static_cast<float>(factor * factor)};
    for (int row = y * factor; row < (y + 1) * factor; ++row) {
      for (int column = x * factor; column < (x + 1) * factor; ++column)
        sum = plus(sum, lights[row * width * factor + column], 1);
    }
    sums[y * width + x] = sum;
  }
};

}  // namespace escapade
