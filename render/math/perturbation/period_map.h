// Whole periods of a minibrot at a time. Near 0, the p steps of one period are a small Mandelbrot step of their own:
// in a scaled plane w, they take w to w^2 + C, plus small higher terms. docs/deep-zoom.md has the method.
#pragma once

#include "render/math/perturbation/gain.h"

namespace escapade {

constexpr int most_period_degree = 6;
/// The map holds for |w| up to this. An orbit past 2 is on its way out.
constexpr float period_radius = 2.2F;

/// The scaled plane is iterated directly, which a float cannot resolve.
template <class Real>
using PeriodReal = std::conditional_t<std::is_same_v<Real, double>, double, FloatPair>;

template <class Real>
struct PeriodMap {
  /// The map for one value of c, as a polynomial in w^2.
  struct Map {
    Complex<Real> terms[most_period_degree + 1];  // NOLINT(*-avoid-c-arrays): device code cannot index a std::array.
  };

  /// Each row has the coefficients of one power of the scaled offset in c.
  Map rows[most_period_degree + 1];  // NOLINT(*-avoid-c-arrays)
  Wide<Real> to_w;                   ///< Takes z to w. It is also the derivative of the steps after the first.
  Wide<Real> from_w;
  Wide<Real> to_offset;  ///< Scales an offset in c.
  Wide<float> by_c;      ///< The derivative of z by c after one period.
  float most_offset_norm;
  /// A Julia pixel may enter once the exponents of its z and its delta add up to this. Before, it is too like its
  /// neighbours to be told from them in the scaled plane.
  std::int32_t least_spread;
  std::int32_t degree;   ///< Terms of a higher total degree are left out.
  std::uint32_t period;  ///< 0 if the view has no cycle.

  template <class Any>
  [[nodiscard]] ESCAPADE_HD bool holds(Wide<Any> z) const {
    return z.exponent + to_w.exponent < 2 &&
           norm(narrowed(wide_from<float>(z) * wide_from<float>(to_w))) <= period_radius * period_radius;
  }

  template <class Any>
  [[nodiscard]] ESCAPADE_HD bool admits(Wide<Any> offset) const {
    return norm(narrowed(wide_from<float>(offset) * wide_from<float>(to_offset))) <= most_offset_norm;
  }

  [[nodiscard]] ESCAPADE_HD Map map_for(Wide<Real> offset) const {
    const Complex<Real> scaled_offset = narrowed(offset * to_offset);
    Map map{};
    for (int row = degree; row >= 0; --row) {
      ESCAPADE_UNROLL
      for (int i = 0; i <= most_period_degree; ++i) {
        if (i + row <= degree) map.terms[i] = mul_add(map.terms[i], scaled_offset, rows[row].terms[i]);
      }
    }
    return map;
  }

  /// Takes w through one period, and gives the derivative of that.
  ESCAPADE_HD Complex<Scalar<Real>> step(const Map& map, Complex<Real>& w) const {
    using Rough = Scalar<Real>;
    const Complex<Real> square = w * w;
    const Complex<Rough> twice_w = scaled(complex_from<Rough>(w), 2);
    Complex<Rough> slope{};
    w = {};
    ESCAPADE_UNROLL
    for (int i = most_period_degree; i >= 0; --i) {
      if (i < degree) {
        slope = mul_add(slope, complex_from<Rough>(square), complex_from<Rough>(w));
        w = mul_add(w, square, map.terms[i]);
      } else if (i == degree) {
        w = map.terms[i];
      }
    }
    return slope * twice_w;
  }
};

}  // namespace escapade
