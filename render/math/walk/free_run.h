// The tail of a deep pixel, iterated without its reference.
//
// Once an orbit has spread its neighbours far enough apart, a double tells them from each other, and z^2 + c itself
// costs a third of a perturbed step. That holds until the orbit dips towards 0, or draws its neighbours together again.
#pragma once

#include "render/math/formula/formula.h"
#include "render/math/samples/tracker.h"

namespace escapade {

/// A pixel runs free only while its delta has at least this exponent, and |z|^2 is at least `least_free_norm`.
constexpr std::int32_t least_free_exponent = -24;
constexpr double least_free_norm = 0x1p-26;

struct FreeRun {
  static constexpr int range_bits = 500;

  Complex<double> z;
  Complex<double> c;
  double gain;        ///< Since the run began.
  double least_gain;  ///< Below this, rounding would be worth too large a move of the pixel.
  Trail<double> trail;

  /// `run_while_inside`, which also ends before a run that would dip or lose too much gain.
  template <int steps, int runs, DetailKind kind, class Step>
  ESCAPADE_HD int go(const Step& formula, const Pattern& pattern, double most_norm) {
    Watch<steps, kind> watch{gain, least_gain, 1, trail, pattern, 0};
    const int done = run_while_inside<steps, runs>(formula, z, c, most_norm, watch);
    gain = watch.gain;
    trail = watch.trail;
    return done;
  }

  [[nodiscard]] ESCAPADE_HD bool is_in_range() const {
    return (gain < power_of_two<double>(range_bits)) & trail.is_in_range();
  }

 private:
  template <int steps, DetailKind kind>
  struct Watch {
    double gain;
    double least_gain;
    double least_norm;
    Trail<double> trail;
    Pattern pattern;
    int step;  ///< Known to the compiler, since runs are unrolled.

    template <class Step>
    ESCAPADE_HD void visit(const Step& formula, Complex<double> z) {
      const double size = norm(z);
      if (step++ % steps == 0) gain *= power_of_two<double>(steps * Step::gain_exponent);
      gain *= formula.gain(size);
      least_norm = roughly_lesser(least_norm, size);
      trail.visit(formula, kind, pattern, z);
    }

    [[nodiscard]] ESCAPADE_HD bool approves() const { return (gain >= least_gain) & (least_norm >= least_free_norm); }
  };
};

}  // namespace escapade
