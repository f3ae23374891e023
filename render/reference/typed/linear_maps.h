// The algebra of linear steps, on the host.
#pragma once

#include <algorithm>

#include "render/math/typed/table.h"

namespace escapade {

using Map = LinearMap<double>;

inline Map map_of(Wide<double> plain, Wide<double> mirrored) {
  const std::int32_t exponent = std::max(plain.exponent, mirrored.exponent);
  return {narrowed(shifted(plain, -exponent)), narrowed(shifted(mirrored, -exponent)), exponent};
}

/// From what it makes of 1 and of i.
inline Map map_with_columns(Wide<double> by_re, Wide<double> by_im) {
  return map_of(halved(by_re - times_i(by_im)), halved(by_re + times_i(by_im)));
}

inline Wide<double> plain_part(const Map& map) { return normalised(map.plain, map.exponent); }
inline Wide<double> mirrored_part(const Map& map) { return normalised(map.mirrored, map.exponent); }

inline Map operator+(const Map& a, const Map& b) {
  if (a.exponent == zero_exponent || b.exponent == zero_exponent) return a.exponent == zero_exponent ? b : a;
  return map_of(plain_part(a) + plain_part(b), mirrored_part(a) + mirrored_part(b));
}

/// `second` after `first`.
inline Map operator*(const Map& second, const Map& first) {
  if (second.exponent == zero_exponent || first.exponent == zero_exponent) return {};
  const std::int32_t exponent = std::min(second.exponent + first.exponent, 2 * infinite_exponent);
  return map_of(normalised(second.plain * first.plain + second.mirrored * conjugate(first.mirrored), exponent),
                normalised(second.plain * first.mirrored + second.mirrored * conjugate(first.plain), exponent));
}

// The most and the least that it stretches any move, as real numbers.

inline Wide<double> most_gain(const Map& map) {
  return wide(std::sqrt(norm(map.plain)) + std::sqrt(norm(map.mirrored))) * Wide<double>{{1, 0}, map.exponent};
}

inline Wide<double> least_gain(const Map& map) {
  return wide(std::abs(std::sqrt(norm(map.plain)) - std::sqrt(norm(map.mirrored)))) *
         Wide<double>{{1, 0}, map.exponent};
}

/// Of real numbers that are not negative.
inline Wide<double> least_of(std::initializer_list<Wide<double>> sizes) {
  return std::min(sizes, [](Wide<double> a, Wide<double> b) { return !is_zero(b) && is_smaller(a, b); });
}

/// Where many steps take z and the point before it.
struct LinearStretch {
  Slopes<double> z;
  Slopes<double> prev;

  static LinearStretch of_step(const Slopes<double>& step) { return {step, {map_of(wide(1), {}), {}, {}}}; }

  /// This, and then `later`.
  [[nodiscard]] LinearStretch then(const LinearStretch& later) const {
    const auto joined = [this](const Slopes<double>& last) -> Slopes<double> {
      return {last.by_z * z.by_z + last.by_prev * prev.by_z, last.by_z * z.by_c + last.by_prev * prev.by_c + last.by_c,
              last.by_z * z.by_prev + last.by_prev * prev.by_prev};
    };
    return {joined(later.z), joined(later.prev)};
  }
};

}  // namespace escapade
