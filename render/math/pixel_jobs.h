// Work that treats each pixel on its own. A backend calls `job(x, y)` for all of `columns()` by `rows()`.
#pragma once

#include "render/math/colour_map.h"
#include "render/math/layer.h"

namespace escapade {

/// In the byte order of GL_RGBA. The last byte is not opacity: it says how blurred the pixel is, in eighths of an
/// octave, so that reprojected and coarse pixels can be weighed against each other.
struct alignas(4) ScreenPixel {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
  std::uint8_t blur;
};

constexpr int blur_per_octave = 8;
constexpr int no_picture = 255;
constexpr int coarsest_stride = 8;

/// A fixed noise, inside (0, 1) so that a colour on a quantisation level stays on it.
ESCAPADE_HD float dither(int x, int y) {
  std::uint32_t hash = static_cast<std::uint32_t>(x) * 0x9e3779b1U + static_cast<std::uint32_t>(y) * 0x85ebca77U;
  hash = (hash ^ (hash >> 15)) * 0x2c1b3c6dU;
  return mul_add(static_cast<float>(static_cast<int>(hash >> 16)), 0.9F / 65536, 0.05F);
}

ESCAPADE_HD Light shade_slot(const ColourMap& colours, const Layer& layer, std::uint32_t slot) {
  return colours.shade(layer.samples[slot], layer.details == nullptr ? nullptr : layer.details + slot);
}

struct LayerJob {
  Layer layer;
  [[nodiscard]] ESCAPADE_HD int columns() const { return layer.width; }
  [[nodiscard]] ESCAPADE_HD int rows() const { return layer.height; }
};

enum class StoredStates : std::uint8_t { keep, drop };

/// Makes every sample outside a rectangle pending.
struct ForgetJob : LayerJob {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
  StoredStates states = StoredStates::keep;

  ESCAPADE_HD void operator()(int x, int y) const {
    Sample& sample = layer.samples[layer.slot(x, y)];
    if (x < left || x >= right || y < top || y >= bottom) {
      sample = Sample::pending();
    } else if (states == StoredStates::drop) {
      sample = sample.without_state();
    }
  }
};

/// Copies out samples spread evenly over a lattice, for the statistics of the view.
struct SurveyJob {
  Layer layer;
  Sample* output;
  int stride;
  int across;
  int down;

  [[nodiscard]] ESCAPADE_HD int columns() const { return across; }
  [[nodiscard]] ESCAPADE_HD int rows() const { return down; }

  ESCAPADE_HD void operator()(int x, int y) const {
    const int column = (2 * x + 1) * ((layer.width + stride - 1) / stride) / (2 * across);
    const int row = (2 * y + 1) * ((layer.height + stride - 1) / stride) / (2 * down);
    output[y * across + x] = layer.samples[layer.slot(column * stride, row * stride)];
  }
};

enum class Summing : std::uint8_t { start, add };

/// Adds a finished layer's colours to running sums, which have the layer's shape.
struct AccumulateJob : LayerJob {
  ColourMap colours;
  Light* sums;
  Summing summing;

  ESCAPADE_HD void operator()(int x, int y) const {
    const Light light = shade_slot(colours, layer, layer.slot(x, y));
    Light& sum = sums[y * layer.width + x];
    const Light old = summing == Summing::start ? Light{} : sum;
    sum = {old.red + light.red, old.green + light.green, old.blue + light.blue, old.weight + 1};
  }
};

/// Where a pixel of one picture lies in another: (x, y) -> origin + x column + y row, in pixel indices.
struct PictureMap {
  Complex<float> origin{};
  Complex<float> column{1, 0};
  Complex<float> row{0, 1};

  ESCAPADE_HD Complex<float> operator()(float x, float y) const { return origin + scaled(column, x) + scaled(row, y); }
};

/// An earlier picture, shown wherever nothing better is known yet.
struct Backdrop {
  const ScreenPixel* pixels = nullptr;
  int width = 0;
  int height = 0;
  PictureMap map;
  int added_blur = 0;

  [[nodiscard]] ESCAPADE_HD ScreenPixel at(int x, int y) const {
    if (pixels == nullptr) return {0, 0, 0, no_picture};
    const Complex<float> place = map(static_cast<float>(x), static_cast<float>(y));
    const float u = clamped(place.re, 0, static_cast<float>(width - 1));
    const float v = clamped(place.im, 0, static_cast<float>(height - 1));
    const auto left = static_cast<int>(u);
    const auto top = static_cast<int>(v);
    const int right = lesser(left + 1, width - 1);
    const int bottom = lesser(top + 1, height - 1);
    const auto across = static_cast<int>((u - static_cast<float>(left)) * 256);
    const auto down = static_cast<int>((v - static_cast<float>(top)) * 256);
    const auto row = [&](int line) {
      return blend(bits_as<std::uint32_t>(pixels[line * width + left]),
                   bits_as<std::uint32_t>(pixels[line * width + right]), across);
    };
    auto pixel = bits_as<ScreenPixel>(blend(row(top), row(bottom), down));
    // Past its edge the old picture is smeared outwards, and any sample beats it.
    const bool within = fabsf(u - place.re) + fabsf(v - place.im) <= 1;
    pixel.blur =
        static_cast<std::uint8_t>(within ? lesser(greater(pixel.blur + added_blur, 1), no_picture) : no_picture);
    return pixel;
  }

 private:
  /// Four bytes at once; `share` runs from 0 to 256.
  ESCAPADE_HD static std::uint32_t blend(std::uint32_t a, std::uint32_t b, int share) {
    constexpr std::uint32_t mask = 0x00ff00ffU;
    const auto t = static_cast<std::uint32_t>(share);
    const std::uint32_t even = ((a & mask) * (256 - t) + (b & mask) * t + 0x00800080U) >> 8;
    const std::uint32_t odd = ((a >> 8) & mask) * (256 - t) + ((b >> 8) & mask) * t + 0x00800080U;
    return (even & mask) | (odd & ~mask);
  }
};

/// Writes the best colour known for every pixel of the window.
struct PaintJob : LayerJob {
  ColourMap colours;
  const Light* sums;  ///< Null until anti-aliasing has begun.
  Backdrop backdrop;
  ScreenPixel* screen;
  ScreenPixel* history;  ///< A copy, to become the next backdrop: the screen cannot be read back.

  ESCAPADE_HD void operator()(int x, int y) const {
    const ScreenPixel pixel = best(x, y);
    screen[y * layer.width + x] = pixel;
    history[y * layer.width + x] = pixel;
  }

 private:
  [[nodiscard]] ESCAPADE_HD ScreenPixel quantised(Light light, int x, int y, int blur) const {
    const float noise = dither(x, y);
    const auto channel = [&](float linear) {
      return static_cast<std::uint8_t>(static_cast<int>(mul_add(colours.encode(linear), 255.0F, noise)));
    };
    return {channel(light.red), channel(light.green), channel(light.blue), static_cast<std::uint8_t>(blur)};
  }

  [[nodiscard]] ESCAPADE_HD ScreenPixel best(int x, int y) const {
    if (sums != nullptr) {
      const Light sum = sums[y * layer.width + x];
      return quantised(sum * (1 / sum.weight), x, y, 0);
    }
    const std::uint32_t own = layer.slot(x, y);
    if (layer.samples[own].is_final_for(colours.limit)) return quantised(shade_slot(colours, layer, own), x, y, 0);
    const ScreenPixel old = backdrop.at(x, y);
    bool started = !layer.samples[own].is_pending();
    int blur = blur_per_octave;
    for (int stride = 2; stride <= coarsest_stride && blur < old.blur; stride *= 2, blur += blur_per_octave) {
      const std::uint32_t slot = layer.slot(x & -stride, y & -stride);
      // A pixel that has run long without escaping looks like the inside until it does.
      if (started) return quantised(colours.inside, x, y, 2 * blur);
      if (layer.samples[slot].is_final_for(colours.limit))
        return quantised(shade_slot(colours, layer, slot), x, y, blur);
      started = !layer.samples[slot].is_pending();
    }
    return old;
  }
};

enum class BitDepth : std::uint8_t { eight = 8, sixteen = 16 };

/// Where a tile's packed RGB rows go, as PNG and ffmpeg take them: 16-bit channels have the high byte first.
struct RgbTarget {
  std::uint8_t* bytes;
  int width;
  int first_row;  ///< The tile's place in the whole picture, so that the dither has no seams.
  BitDepth depth;

  ESCAPADE_HD void put(const ColourMap& colours, int x, int y, Light light) const {
    const float noise = dither(x, y + first_row);
    const std::size_t first =
        (static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x)) * 3;
    const auto channel = [&](std::size_t place, float linear) {
      if (depth == BitDepth::eight) {
        bytes[place] = static_cast<std::uint8_t>(static_cast<int>(mul_add(colours.encode(linear), 255.0F, noise)));
      } else {
        const auto value = static_cast<int>(mul_add(colours.encode(linear), 65535.0F, 0.5F));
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
struct DevelopJob : LayerJob {
  ColourMap colours;
  const Light* sums;  ///< Null with one sample a pixel.
  RgbTarget target;

  ESCAPADE_HD void operator()(int x, int y) const {
    const Light sum = sums == nullptr ? shade_slot(colours, layer, layer.slot(x, y)) : sums[y * layer.width + x];
    target.put(colours, x, y, sum * (1 / sum.weight));
  }
};

/// Writes a video frame from a larger layer that covers it, by colouring the samples under each pixel afresh.
struct ResampleJob {
  Layer layer;
  ColourMap colours;
  PictureMap map;
  float radius;  ///< Of the tent filter, in samples: at least 1.
  RgbTarget target;
  int height;

  [[nodiscard]] ESCAPADE_HD int columns() const { return target.width; }
  [[nodiscard]] ESCAPADE_HD int rows() const { return height; }

  ESCAPADE_HD void operator()(int x, int y) const {
    const Complex<float> place = map(static_cast<float>(x), static_cast<float>(y));
    Light sum{};
    for (auto row = static_cast<int>(ceilf(place.im - radius)); static_cast<float>(row) < place.im + radius; ++row) {
      for (auto column = static_cast<int>(ceilf(place.re - radius)); static_cast<float>(column) < place.re + radius;
           ++column) {
        const float weight = (radius - fabsf(static_cast<float>(row) - place.im)) *
                             (radius - fabsf(static_cast<float>(column) - place.re));
        const std::uint32_t slot =
            layer.slot(greater(0, lesser(column, layer.width - 1)), greater(0, lesser(row, layer.height - 1)));
        const Light light = shade_slot(colours, layer, slot) * weight;
        sum = {sum.red + light.red, sum.green + light.green, sum.blue + light.blue, sum.weight + weight};
      }
    }
    target.put(colours, x, y, sum * (1 / sum.weight));
  }
};

}  // namespace escapade
