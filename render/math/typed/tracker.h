// Follows the channels of a pixel of a typed formula. Derivatives come from its steps; this keeps them.
#pragma once

#include "render/math/channels/settings.h"
#include "render/math/formula/quadratic.h"
#include "render/math/typed/functions.h"
#include "render/math/typed/runs.h"

namespace escapade {

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot index a std::array.

/// A pattern's marks, with the last two points, from which curvature is taken.
struct Trail {
  Marks marks;
  Complex<float> older;
  Complex<float> last;

  ESCAPADE_HD static Complex<float> within_reach(Wide<float> z) {
    return narrowed(Wide<float>{z.mantissa, lesser(z.exponent, 24)});
  }

  /// Takes in z, just before the step from it.
  [[nodiscard]] ESCAPADE_HD_ONCE Trail after(const Patterns& patterns, Wide<float> z, Complex<float> c) const {
    Trail next{marks, last, within_reach(z)};
    ESCAPADE_UNROLL
    for (int i = 0; i < most_patterns; ++i) {
      Mark& mark = next.marks.of[i];
      if (patterns.slots[i].kind() == PatternKind::curvature) {
        mark.value = with_term(mark.value, bend_term(last - older, next.last - last));
      } else {
        mark = patterns.slots[i].next(Quadratic{}, patterns.stencil, mark, z, c);
      }
    }
    return next;
  }
};

struct TypedTracker {
  static constexpr bool active = true;

  /// Of z by the pixel, for a move along each axis. Where steps keep angles, the first says all.
  Wide<float> slope[2];
  Wide<float> prev_slope[2];
  Trail trail;

  /// The exponent of a unit in which a run can hold the derivatives, and that of c if it moves.
  [[nodiscard]] ESCAPADE_HD std::int32_t run_exponent(SetKind set) const {
    const std::int32_t largest =
        greater(greater(slope[0].exponent, slope[1].exponent), greater(prev_slope[0].exponent, prev_slope[1].exponent));
    return set == SetKind::mandelbrot ? greater(largest, 0) : largest;
  }

  template <Hardware T>
  ESCAPADE_HD void begin_run(Run<T, Yield::channels>& run, SetKind set) const {
    const std::int32_t exponent = run_exponent(set);
    ESCAPADE_UNROLL
    for (int i = 0; i < 2; ++i) {
      run.set(slope_register + 2 * i, narrowed(wide_from<T>(shifted(slope[i], -exponent))));
      run.set(prev_slope_register + 2 * i, narrowed(wide_from<T>(shifted(prev_slope[i], -exponent))));
    }
    run.registers[unit_register] = set == SetKind::mandelbrot ? power_of_two<T>(-exponent) : 0;
  }

  template <Hardware T>
  ESCAPADE_HD void end_run(const Run<T, Yield::channels>& run, SetKind set) {
    const std::int32_t exponent = run_exponent(set);
    const auto column = [&](int first) ESCAPADE_INLINED {
      const Complex<T> value = run.at(first);
      // Beside a pole it can overflow, and any large number then serves.
      const bool is_finite = absolute(value.re) + absolute(value.im) < power_of_two<T>(3 * loop_range<T>);
      return is_finite ? wide_from<float>(normalised(value, lesser(exponent, infinite_exponent)))
                       : Wide<float>{{1, 0}, exponent + 3 * loop_range<T>};
    };
    ESCAPADE_UNROLL
    for (int i = 0; i < 2; ++i) {
      slope[i] = column(slope_register + 2 * i);
      prev_slope[i] = column(prev_slope_register + 2 * i);
    }
  }

  /// The direction in the plane in which |v| grows fastest, times |v| and that growth. `by` has v's derivative.
  ESCAPADE_HD static Wide<float> gradient(Complex<float> v, Wide<float> by_re, Wide<float> by_im, int columns) {
    const Wide<float> first = normalised(v * conjugate(by_re.mantissa), by_re.exponent);
    if (columns == 1) return first;
    return real_part(first) + times_i(real_part(normalised(v * conjugate(by_im.mantissa), by_im.exponent)));
  }

  /// An orbit that converges is measured by its last stride, as one that escapes is by z.
  ESCAPADE_HD void put_distance(const ChannelSettings& settings, int columns, Wide<float> end, bool has_converged,
                                PlaneValues& values) const {
    const Wide<float> downhill =
        has_converged ? gradient(-end.mantissa, slope[0] - prev_slope[0], slope[1] - prev_slope[1], columns)
                      : gradient(end.mantissa, slope[0], slope[1], columns);
    const float log2_end = clamped(log2_abs(end), -1e6F, 1e6F);
    const float log2_fall =
        log2_end + log2_abs(Wide<float>{end.mantissa, 0}) + quick_log2(0.693147F * fabsf(log2_end) + 1e-6F);
    settings.put_slope(downhill, log2_fall, values);
  }
};

// NOLINTEND(*-avoid-c-arrays)

}  // namespace escapade
