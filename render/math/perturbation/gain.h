// How much an orbit has spread its neighbours, or drawn them together, which reveals the interior.
#pragma once

#include "render/math/numbers/wide.h"

namespace escapade {

/// The squared modulus of the product of f'(z) along the orbit.
struct Gain {
  float mantissa = 1;
  std::int32_t exponent = 0;

  /// Multiplies by factor 2^power. A factor that underflowed counts as larger than it was, which errs towards
  /// iterating on.
  template <Hardware T>
  ESCAPADE_HD void multiply(T factor, std::int32_t power) {
    const T product = greater(factor, power_of_two<T>(exponent_of_zero<T> + 2)) * static_cast<T>(mantissa);
    const int shift = exponent_of(product);
    mantissa = static_cast<float>(product * power_of_two<T>(-shift));
    exponent = greater(lesser(exponent + power + shift, -zero_exponent), zero_exponent);
  }

  /// Takes in a step or a skip whose derivative is `slope`.
  template <class Real>
  ESCAPADE_HD void multiply(Wide<Real> slope) {
    multiply(norm(slope.mantissa), 2 * slope.exponent);
  }
};

/// The Watch of a run that multiplies up the formula's `gain`.
template <Hardware T>
struct GainWatch {
  T gain = 1;

  template <class Step, class Real>
  ESCAPADE_HD void visit(const Step& formula, Complex<Real> z) {
    gain *= formula.gain(norm(rounded(z)));
  }
  ESCAPADE_HD static bool approves() { return true; }
};

/// An escaping orbit that creeps through a parabolic gate for n steps contracts by about n^2. So an orbit counts as
/// interior when its Gain's exponent is below `floor` by that much more.
ESCAPADE_HD bool has_contracted(Gain gain, std::int32_t floor, std::int64_t count) {
  if (gain.exponent >= floor) [[likely]]
    return false;
  return gain.exponent < floor - 4 * bit_length(count);
}

constexpr std::int32_t interior_floor = -20;
constexpr std::int32_t no_interior = 2 * zero_exponent;

}  // namespace escapade
