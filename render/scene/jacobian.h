// The derivative of a point of an orbit by c or by its start, where steps can reflect.
#pragma once

#include "render/math/formula/folded_power.h"
#include "render/scene/view.h"

namespace escapade {

struct Jacobian {
  Wide<double> by_re = wide(1);  ///< What a move along the real axis does.
  Wide<double> by_im = wide(0, 1);

  /// Takes in a step. In the Mandelbrot set, that also adds c.
  void advance(Slope<Wide<double>> slope, SetKind set) {
    const double added = set == SetKind::mandelbrot ? 1 : 0;
    by_re = applied(slope, by_re) + wide(added);
    by_im = applied(slope, by_im) + wide(0, added);
  }

  /// Real numbers, all three.
  [[nodiscard]] Wide<double> determinant() const { return cross(by_re, by_im); }

  [[nodiscard]] Wide<double> most_growth() const {
    const Wide<double> turned = by_im * wide(0, 1);
    return (modulus(by_re - turned) + modulus(by_re + turned)) * wide(0.5);
  }

  /// It errs upwards once the skew is more than a double can show.
  [[nodiscard]] Wide<double> least_growth() const {
    const Wide<double> most = most_growth();
    if (most.exponent == zero_exponent) return most;
    return modulus(determinant()) / most + Wide<double>{most.mantissa, most.exponent - 60};
  }

  /// The move that changes the point by `change`. The determinant must not be 0.
  [[nodiscard]] Wide<double> move_for(Wide<double> change) const {
    return (cross(change, by_im) + cross(by_re, change) * wide(0, 1)) / determinant();
  }

  /// The stretch of a view in which moves in all directions change the point alike.
  [[nodiscard]] Stretch evening_stretch() const {
    const Wide<double> turned = by_im * wide(0, 1);
    const Complex<double> twice_axis = -((by_re + turned).mantissa * conjugate((by_re - turned).mantissa));
    return {(log2_abs(most_growth()) - log2_abs(least_growth())) / 2,
            degrees(std::atan2(twice_axis.im, twice_axis.re)) / 2};
  }

 private:
  static Wide<double> cross(Wide<double> a, Wide<double> b) {
    return normalised(Complex<double>{(conjugate(a.mantissa) * b.mantissa).im, 0}, a.exponent + b.exponent);
  }
};

}  // namespace escapade
