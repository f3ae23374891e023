#include "app/explorer/control/number_range.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/text/numbers.h"
#include "render/scene/scene.h"

namespace escapade {
namespace {

constexpr double pixels_across_range = 400;
/// However wide a logarithmic range is, one pixel changes its number by no more than this share.
constexpr double most_growth_per_pixel = 0.015;

}  // namespace

double NumberRange::dragged(double value, double pixels) const {
  const double moved =
      taper == Taper::linear
          ? value + pixels * (high - low) / pixels_across_range
          : value * std::exp(pixels * std::min(std::log(high / low) / pixels_across_range, most_growth_per_pixel));
  // A value that was typed beyond the range does not jump into it.
  return std::clamp(moved, std::min(low, value), std::max(high, value));
}

double NumberRange::rounded(double value) const {
  if (step != 0) return step * std::round(value / step);
  const double size = taper == Taper::linear ? high - low : value;
  const double per_unit = std::pow(10, 4 - std::floor(std::log10(size)));
  return std::round(value * per_unit) / per_unit;
}

double NumberRange::typed(std::string_view text, std::string_view what) const {
  const double value = parse_real(text, what);
  const Bounds bounds = typable.value_or(Bounds{low, high});
  require_within(value, bounds.least, bounds.most, what);
  if (step != 0 && rounded(value) != value)
    throw InputError(step == 1 ? fmt::format("{} must be a whole number, not {}", what, value)
                               : fmt::format("{} must be a multiple of {}, not {}", what, step, value));
  return value;
}

double NumberRange::share(double value) const {
  const double within = std::clamp(value, low, high);
  return taper == Taper::linear ? (within - low) / (high - low) : std::log(within / low) / std::log(high / low);
}

}  // namespace escapade
