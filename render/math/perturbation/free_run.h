// The regime of a deep pixel's tail, which is iterated without its reference.
//
// Once an orbit has spread its neighbours far enough apart, hardware numbers tell them from each other, and z^2 + c
// itself costs a third of a perturbed step. That holds until the orbit dips towards 0, or draws its neighbours together
// again.
#pragma once

#include "render/math/perturbation/view.h"

namespace escapade {

/// A pixel runs free only while its delta has at least this exponent, and |2z|^2 is at least `least_free_norm`. After
/// a deeper dip, skips are quicker.
constexpr std::int32_t least_free_exponent = -24;
constexpr double least_free_norm = 0x1p-24;

template <Hardware T>
struct FreeRun {
  static constexpr int length = 16;
  /// A gain within this many bits of 1 stays in range through a run.
  static constexpr int range_bits = std::is_same_v<T, double> ? 500 : 100;

  Complex<T> z;
  Complex<PeriodReal<T>> c;  ///< Rounded to a float, it would add the same error at every step.
  T gain;                    ///< Since the run began.
  T least_gain;              ///< Below this, rounding would be worth too large a move of the pixel.
  TrackerRun<T> tracked;

  /// Takes `length` steps, unless they would end past `most_norm`, dip, or lose too much gain on the way.
  template <ChannelLoop kind>
  ESCAPADE_HD bool go(const Patterns& patterns, T most_norm) {
    // In w = 2z, a step's gain is |w|^2 itself.
    Complex<T> w = scaled(z, T(2));
    const Complex<float> rough_c = complex_from<float>(c);
    TrackerRun<T> next_tracked = tracked;
    T next_gain = gain;
    T lowest_gain = gain;
    T lowest_norm = 1;
    repeat<length, is_unrolled(kind)>([&]() ESCAPADE_INLINED {
      next_tracked.visit(Quadratic{}, kind, patterns, scaled(w, T(0.5)), rough_c);
      const T size = step(w);
      next_gain *= size;
      lowest_gain = roughly_lesser(lowest_gain, next_gain);
      lowest_norm = roughly_lesser(lowest_norm, size);
    });
    if (!((norm(w) <= 4 * most_norm) & (lowest_gain >= least_gain) & (lowest_norm >= T(least_free_norm)))) return false;
    z = scaled(w, T(0.5));
    gain = next_gain;
    tracked = next_tracked;
    return true;
  }

  [[nodiscard]] ESCAPADE_HD bool is_in_range() const {
    return (gain < power_of_two<T>(range_bits)) & tracked.is_in_range();
  }

 private:
  /// w <- w^2 / 2 + 2c. Gives |w|^2 as it was before.
  ESCAPADE_HD T step(Complex<T>& w) const {
    const auto [x, y] = w;
    if constexpr (std::is_same_v<T, double>) {
      const T y_squared = y * y;
      w = {mul_add(mul_add(x, x, -y_squared), 0.5, 2 * c.re), mul_add(x, y, 2 * c.im)};
      return mul_add(x, x, y_squared);
    } else {
      // The low parts of c go in with the products, where rounding does not simply drop them.
      const T y_squared = mul_add(y, y, -4 * c.re.low);
      w = {mul_add(mul_add(x, x, -y_squared), 0.5F, 2 * c.re.high), mul_add(x, y, 2 * c.im.low) + 2 * c.im.high};
      return mul_add(x, x, y_squared);
    }
  }
};

/// Between runs, the pixel stands rebased.
template <class View>
struct FreeRuns {
  using Pixel = typename View::Pixel;
  using Size = typename View::Size;
  using Run = FreeRun<Size>;

  static constexpr bool are_possible = View::is_quadratic && std::is_same_v<typename View::Real, Size>;
  static constexpr int runs_per_advance = std::is_same_v<Size, float> && View::Tracking::active ? 2 : 4;
  /// A pixel begins with this much more gain than it needs, so that its first run is likely to hold.
  static constexpr std::int32_t spare_gain = 6;

  ESCAPADE_HD static bool applies(const View& view, const Pixel& pixel) {
    return are_possible && pixel.state.exponent >= view.free_exponent &&
           pixel.state.gain.exponent >= view.free_gain + spare_gain &&
           view.limit - pixel.count >= runs_per_advance * Run::length && !view.table.is_gap(pixel.state.index);
  }

  ESCAPADE_HD static Run begin(const View& view, const Pixel& pixel) {
    const auto& state = pixel.state;
    const Complex<Size> d = scaled(pixel.offset, power_of_two<Size>(view.offset_exponent));
    return {.z = narrowed(pixel.is_rebased() ? pixel.delta() : view.table.point_at(state.index) + pixel.delta()),
            .c = view.reference_c + complex_from<PeriodReal<Size>>(d),
            .gain = 1,
            .least_gain = least_gain(view, pixel),
            .tracked = begin_run<Size>(state, view.set)};
  }

  ESCAPADE_HD static void end(const View& view, Pixel& pixel, const Run& run, std::int64_t steps) {
    if (steps == 0) return;
    pixel.rebase(normalised(run.z));
    pixel.state.gain.multiply(run.gain, 0);
    end_run(pixel.state, view.channel_settings.loop, run.tracked);
    pixel.count += steps;
  }

  /// False if a run would have escaped or dipped, which takes the reference.
  ESCAPADE_HD static bool advance([[maybe_unused]] const View& view, [[maybe_unused]] Pixel& pixel) {
    int runs = 0;
    if constexpr (are_possible) {
      constexpr bool is_float = std::is_same_v<Size, float>;
      // A float cannot hold the gain of an orbit's last steps, nor that of several runs.
      const Size most_norm = is_float ? lesser(view.bailout_norm, Size(256)) : view.bailout_norm;
      Run run = begin(view, pixel);
      with_known_loop<typename View::Tracking>(view.channel_settings.loop, [&]<class Loop>(Loop) {
        ESCAPADE_NO_UNROLL
        for (; runs < runs_per_advance; ++runs) {
          if (!run.template go<Loop::value>(view.channel_settings.patterns, most_norm)) break;
          if constexpr (is_float) {
            pixel.state.gain.multiply(run.gain, 0);
            run.gain = 1;
            run.least_gain = least_gain(view, pixel);
          }
        }
      });
      end(view, pixel, run, runs * Run::length);
    }
    return runs == runs_per_advance;
  }

 private:
  ESCAPADE_HD static Size least_gain(const View& view, const Pixel& pixel) {
    return power_of_two<Size>(greater(view.free_gain - pixel.state.gain.exponent, -Run::range_bits));
  }
};

}  // namespace escapade
