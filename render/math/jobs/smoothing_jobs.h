// Anti-aliasing that spends its samples where they differ. Pixels take them together, in small square cells, since
// sixteen pixels tell more about a filament than one, and neighbours iterate faster side by side.
#pragma once

#include "render/math/jobs/pixel_jobs.h"

namespace escapade {

constexpr int cell_side = 4;

ESCAPADE_HD int cells_for(int pixels) { return (pixels + cell_side - 1) / cell_side; }

struct Cell {
  float scatter;       ///< The sum of the squares by which samples differed from their pixel's mean.
  std::int16_t least;  ///< The samples that its pixels take however well they agree.
  bool is_finished;
};

enum class Sampling : std::uint8_t { adaptive, every };

/// Adds a finished raster's colours to running sums, which have the raster's shape, a cell at a time.
struct AccumulateJob {
  Raster raster;
  ColourMap colours;
  Light* sums;
  Cell* cells;
  int sample;  ///< From 0, which starts the sums.
  int samples;
  Sampling sampling;

  [[nodiscard]] ESCAPADE_HD int columns() const { return cells_for(raster.width); }
  [[nodiscard]] ESCAPADE_HD int rows() const { return cells_for(raster.height); }

  ESCAPADE_HD void operator()(int column, int row) const {
    Cell& cell = cells[row * columns() + column];
    if (sample > 0 && cell.is_finished) return;
    const PixelBox box{column * cell_side, row * cell_side, lesser((column + 1) * cell_side, raster.width),
                       lesser((row + 1) * cell_side, raster.height)};
    float scatter = 0;
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; ++x)
        scatter += add(shade_slot(colours, raster, raster.slot(x, y)), sums[y * raster.width + x]);
    }
    if (sample == 0) {
      cell = {0, static_cast<std::int16_t>(least_samples(box)), false};
      return;
    }
    const auto taken = static_cast<float>(sample + 1);
    cell.scatter += scatter * (taken - 1) / (taken * static_cast<float>(box.width() * box.height()));
    // Of the mean so far, from that of all the samples.
    const float square_error = cell.scatter / (taken - 1) * (1 / taken - 1 / static_cast<float>(samples));
    const float allowed = square_error_at_16 * 16 / static_cast<float>(greater(samples, 16));
    cell.is_finished = sample + 1 >= cell.least && square_error <= allowed;
  }

 private:
  static constexpr float square_error_at_16 = (2.0F / 255) * (2.0F / 255);
  /// Counts differ by this much within a cell only within a pixel or two of the set.
  static constexpr std::int64_t steep_counts = 6;

  /// Gives the square of the difference from the earlier mean, roughly as the eye sees it.
  ESCAPADE_HD float add(Light light, Light& sum) const {
    const Light old = sample == 0 ? Light{} : sum;
    sum = {old.red + light.red, old.green + light.green, old.blue + light.blue, old.weight + 1};
    const Light mean = old * (1 / greater(old.weight, 1.0F));
    const auto square = [](float a, float b) { return quick_quotient((a - b) * (a - b), 2 * (a + b) + 1e-3F); };
    return (square(light.red, mean.red) + square(light.green, mean.green) + square(light.blue, mean.blue)) / 3;
  }

  /// Steep counts betray a filament that no sample has hit yet. In two tones, nothing else does.
  [[nodiscard]] ESCAPADE_HD int least_samples(PixelBox box) const {
    if (sampling == Sampling::every) return samples;
    std::int64_t low = INT64_MAX;
    std::int64_t high = 0;
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; ++x) {
        const Sample centre = raster.samples[raster.slot(x, y)];
        const std::int64_t count = centre.escapes_within(colours.limit) ? centre.count() : colours.limit + steep_counts;
        low = lesser(low, count);
        high = greater(high, count);
      }
    }
    if (high - low < steep_counts) return samples / 8;
    return colours.is_two_tone() ? samples : greater(samples / 4, 4);
  }
};

/// Makes the samples of unfinished cells pending, and the others such that a pass leaves them alone.
struct SelectJob : RasterJob {
  const Cell* cells;

  ESCAPADE_HD void operator()(int x, int y) const {
    const bool is_finished = cells[y / cell_side * cells_for(raster.width) + x / cell_side].is_finished;
    raster.samples[raster.slot(x, y)] = is_finished ? Sample::interior(0) : Sample::pending();
  }
};

}  // namespace escapade
