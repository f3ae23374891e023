// The step z <- f(z) + c, as the walkers know it. There are two kinds: Quadratic, which is tuned for z^2 alone, and
// FoldedPower, which carries any power and folds as data.
#pragma once

#include <concepts>

#include "render/math/formula/stages.h"

namespace escapade {

template <class Step>
concept FormulaStep =
    requires(const Step formula, Complex<double> z, Complex<double> c, Wide<double> wide_z, double size) {
      // If so, the walkers may use whole periods and free runs, and no step reflects.
      { Step::is_always_quadratic } -> std::convertible_to<bool>;
      { formula.degree() } -> std::same_as<int>;
      { formula.step(z, c) } -> std::same_as<Complex<double>>;
      // The same within a run, where it need not be right once z has overflowed.
      { formula.quick_step(z, c) } -> std::same_as<Complex<double>>;
      { formula.slope(wide_z) } -> std::same_as<Slope<Wide<double>>>;
      // |f'(z)|^2 is gain(|z|^2) 2^gain_exponent. The power of two is apart so that a run of steps adds it once.
      { formula.gain(size) } -> std::same_as<double>;
      { Step::gain_exponent } -> std::convertible_to<int>;
      // By a test of c alone, with no iterating.
      { formula.is_known_interior(c) } -> std::same_as<bool>;
      // `specialised(function)` calls it with a copy, of which the compiler knows enough to make short work of common
      // cases.
    };

/// Takes up to `runs` runs of `steps` steps each, with no test within a run. Gives the number of runs that ended within
/// |z|^2 <= most_norm and were approved, and leaves z and the watch as they were after the last of those. A
/// Watch has `visit(formula, z)`, which sees z before each step, and `approves()`.
template <int steps, int runs, bool is_unrolled = true, FormulaStep Step, class Real, class Watch>
ESCAPADE_HD int run_while_inside(const Step& formula, Complex<Real>& z, Complex<Real> c, Scalar<Real> most_norm,
                                 Watch& watch) {
  static_assert(steps * runs <= 64);
  int run = 0;
  ESCAPADE_UNROLL
  for (; run < runs; ++run) {
    Complex<Real> next = z;
    Watch next_watch = watch;
    repeat<steps, is_unrolled>([&]() ESCAPADE_INLINED {
      next_watch.visit(formula, next);
      next = formula.quick_step(next, c);
    });
    if (!((norm(next) <= most_norm) & next_watch.approves())) break;
    z = next;
    watch = next_watch;
  }
#ifdef __CUDA_ARCH__
  // What `roughly_twice` makes of 0 grows by at most 4 a step, so it is still told from any true value.
  constexpr int exponent_top_bits = 0x70000000;
  if constexpr (std::is_same_v<Real, double>) z.im = (__double2hiint(z.im) & exponent_top_bits) == 0 ? 0 : z.im;
#endif
  return run;
}

}  // namespace escapade
