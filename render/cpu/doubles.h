// A vector of doubles with just the operations that a FoldedPower's perturbed step needs, so that SIMD lanes run its
// code.
#pragma once

#include "render/math/numbers/real.h"

namespace escapade {

template <int count>
struct Doubles {
  // NOLINTBEGIN(modernize-use-using): GCC ignores the attribute on an alias whose size depends on a parameter.
  typedef double Values __attribute__((vector_size(8 * count)));
  typedef std::uint64_t Bits __attribute__((vector_size(8 * count)));
  // NOLINTEND(modernize-use-using)

  Values values;

  ESCAPADE_HD static Doubles all(double value) { return {value - Values{}}; }

  friend ESCAPADE_HD Doubles operator+(Doubles a, Doubles b) { return {a.values + b.values}; }
  friend ESCAPADE_HD Doubles operator-(Doubles a) { return {-a.values}; }
  friend ESCAPADE_HD Doubles operator*(Doubles a, Doubles b) { return {a.values * b.values}; }
  friend ESCAPADE_HD Doubles mul_add(Doubles a, Doubles b, Doubles c) { return {a.values * b.values + c.values}; }
  friend ESCAPADE_HD Doubles scaled(Doubles x, double factor) { return {x.values * factor}; }
  friend ESCAPADE_HD Doubles absolute(Doubles x) { return with_sign_of(x, x); }
  friend ESCAPADE_HD Doubles absolute_if(bool is_wanted, Doubles x) { return is_wanted ? absolute(x) : x; }
  friend ESCAPADE_HD Doubles with_sign_of(Doubles sign, Doubles x) {
    return bits_as<Doubles>(bits_as<Bits>(x) ^ (bits_as<Bits>(sign) & sign_bit_of<double>));
  }
};

}  // namespace escapade
