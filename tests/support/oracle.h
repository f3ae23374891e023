// The truth that every fast path is held to: plain MPFR iteration, sharing no arithmetic with the engine.
#pragma once

#include <iosfwd>

#include <complex>
#include "render/engine/still/still_renderer.h"

namespace escapade::testing {

/// The count at a position in pixels, from the top left pixel's centre; -1 if it does not escape.
std::int64_t true_count(const Scene& scene, Size size, double x, double y);

/// The orbit at such a position, rounded only at the end: from z0 of a Julia set or z1 of the Mandelbrot set, up to
/// the first point past the bailout. Empty if it does not escape.
std::vector<std::complex<double>> true_orbit(const Scene& scene, Size size, double x, double y);

/// The same up to the limit, for a point that does not escape. Empty if it does.
std::vector<std::complex<double>> true_inner_orbit(const Scene& scene, Size size, double x, double y);

/// What the accuracy rule allows for one pixel.
struct Truth {
  int x = 0;
  int y = 0;
  bool stable = false;
  std::int64_t low = 0;
  std::int64_t high = 0;
};

enum class Rule : std::uint8_t {
  usual,       ///< Stable if five counts lie within 2, and right within their range.
  long_orbit,  ///< Stable if they lie within 0.1%, and right within their range widened by its own width on each side.
};

Truth truth_at(const Scene& scene, Size size, int x, int y, Rule rule);

/// For `count` seeded random pixels, or all if there are no more than that. The scene must fix its limit.
std::vector<Truth> sample_truth(const Scene& scene, Size size, int count, Rule rule = Rule::usual);

struct Score {
  int stable = 0;
  int wrong = 0;
  int escaping = 0;          ///< Of the stable pixels.
  int different_counts = 0;  ///< Among those.

  [[nodiscard]] bool is_accurate() const { return stable > 0 && wrong * 100 <= stable; }
  /// A flat picture is easy to get right, so a check counts only if it has seen some of the structure.
  [[nodiscard]] bool is_telling() const { return escaping >= 15 && different_counts >= 5; }
  [[nodiscard]] bool passes() const { return is_accurate() && is_telling(); }
};

std::ostream& operator<<(std::ostream& stream, const Score& score);

struct Counts {
  Size size;
  std::vector<std::int64_t> values;
  StillStats stats;

  [[nodiscard]] std::int64_t at(int x, int y) const {
    return values[Size{size.width, y}.area() + static_cast<std::size_t>(x)];
  }
};

Counts render_counts(Backend& backend, const Scene& scene, Size size, const EngineOptions& options = {});
/// The samples and planes of the pixels' centres. The scene must fix its limit.
HostRaster render_planes(Backend& backend, const Scene& scene, Size size, const EngineOptions& options);

/// The counts of a small part of a picture.
Counts render_part(Backend& backend, const Plan& plan, Size size, PixelBox part);
/// Row by row; -1 also where a sample is not final.
Counts counts_of(Backend& backend, const Raster& raster, std::int64_t limit);
std::vector<Sample> samples_of(Backend& backend, const Raster& raster);

Score score(const std::vector<Truth>& truth, const Counts& counts);

/// In chaos, five orbits can agree by chance. So a pixel whose count is out of range gets finer nudges, and is not
/// stable after all if plain iteration leaves the range at one of them.
Score score_in_chaos(const Scene& scene, std::vector<Truth> truth, const Counts& counts);
/// The share of pixels whose counts are within `slack` of each other.
double agreement(const std::vector<std::int64_t>& a, const std::vector<std::int64_t>& b, std::int64_t slack = 0);

/// The same within 2, over the pixels that are within 2 of the next one in `a`. Chaotic pixels, which differ between
/// any two roundings, are thereby left out.
double smooth_agreement(const std::vector<std::int64_t>& a, const std::vector<std::int64_t>& b);

}  // namespace escapade::testing
