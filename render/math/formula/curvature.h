// How far from linear a stretch of an orbit is, for an offset delta from its first point.
//
// A step of z^2 takes delta to 2 Z delta (1 + delta / 2 Z). Let G be the product of the slopes so far, and S the sum
// of |G| / |2 Z| over the steps. Then delta ends as a power series in its start, u, whose coefficient of u^k is at
// most |G| S^(k-1). That bounds whatever a truncated series leaves out.
#pragma once

#include "render/math/numbers/wide.h"

namespace escapade {

class Curvature {
 public:
  /// Takes in the step from `z`, whose derivative is `slope`. Gives what that adds to the sum.
  Wide<double> step(Wide<double> z, Wide<double> slope) {
    const Wide<double> term{{slope_.mantissa.re / std::sqrt(norm(z.mantissa)), 0}, slope_.exponent - z.exponent - 1};
    sum_ = sum_ + term;
    slope_ = normalised(Complex<double>{slope_.mantissa.re * std::sqrt(norm(slope.mantissa)), 0},
                        slope_.exponent + slope.exponent);
    return term;
  }

  /// |G|.
  [[nodiscard]] Wide<double> slope() const { return slope_; }
  /// S, a real number.
  [[nodiscard]] Wide<double> sum() const { return sum_; }

 private:
  Wide<double> slope_ = wide(1);
  Wide<double> sum_;
};

}  // namespace escapade
