// Samples and their planes in the host's memory, on their way to or from a file.
#pragma once

#include <array>
#include <vector>

#include "render/math/channels/channels.h"
#include "render/math/samples/sample.h"

namespace escapade {

/// Whole rows, top first.
struct HostRaster {
  int width = 0;
  int height = 0;
  std::vector<Sample> samples;
  std::array<std::vector<float>, plane_count> planes;  ///< Empty for one that it lacks.

  void reshape(int columns, int rows, const Channels& channels) {
    width = columns;
    height = rows;
    samples.resize(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows));
    for (int i = 0; i < plane_count; ++i) planes[i].resize(channels.fills(static_cast<Plane>(i)) ? samples.size() : 0);
  }

  std::vector<float>& operator[](Plane plane) { return planes[static_cast<std::size_t>(plane)]; }
  const std::vector<float>& operator[](Plane plane) const { return planes[static_cast<std::size_t>(plane)]; }

  /// The middle sample of each square with that side, in `rows` rows of squares from `first_row` of this one down.
  [[nodiscard]] HostRaster part(int first_row, int rows, int side = 1) const {
    HostRaster result{width / side, rows};
    const auto pick = [&](const auto& from, auto& to) {
      for (int y = 0; y < rows && !from.empty(); ++y) {
        const auto row = from.begin() + std::ptrdiff_t{first_row + y * side + side / 2} * width;
        for (int x = side / 2; x < width; x += side) to.push_back(row[x]);
      }
    };
    pick(samples, result.samples);
    for (int i = 0; i < plane_count; ++i) pick(planes[i], result.planes[i]);
    return result;
  }
};

}  // namespace escapade
