// The regime of a deep pixel's tail, which is iterated without its reference.
//
// Once an orbit has spread its neighbours far enough apart, a double tells them from each other, and z^2 + c itself
// costs a third of a perturbed step. That holds until the orbit dips towards 0, or draws its neighbours together again.
#pragma once

#include "render/math/perturbation/view.h"

namespace escapade {

/// A pixel runs free only while its delta has at least this exponent, and |2z|^2 is at least `least_free_norm`. After
/// a deeper dip, skips are quicker.
constexpr std::int32_t least_free_exponent = -24;
constexpr double least_free_norm = 0x1p-24;

struct FreeRun {
  static constexpr int length = 16;
  static constexpr int range_bits = 500;

  Complex<double> z;
  Complex<double> c;
  double gain;        ///< Since the run began.
  double least_gain;  ///< Below this, rounding would be worth too large a move of the pixel.
  TrackerRun<double> tracked;

  /// Takes `length` steps, unless they would end past `most_norm`, dip, or lose too much gain on the way.
  template <ChannelLoop kind>
  ESCAPADE_HD bool go(const Patterns& patterns, double most_norm) {
    // In w = 2z, a step is w^2 / 2 + 2c, and its gain is |w|^2 itself.
    Complex<double> w = scaled(z, 2.0);
    const Complex<float> rough_c = complex_from<float>(c);
    TrackerRun<double> next_tracked = tracked;
    double next_gain = gain;
    double lowest_gain = gain;
    double lowest_norm = 1;
    repeat<length, is_unrolled(kind)>([&]() ESCAPADE_INLINED {
      next_tracked.visit(Quadratic{}, kind, patterns, scaled(w, 0.5), rough_c);
      const double im_squared = w.im * w.im;
      const double size = mul_add(w.re, w.re, im_squared);
      w = {mul_add(mul_add(w.re, w.re, -im_squared), 0.5, 2 * c.re), mul_add(w.re, w.im, 2 * c.im)};
      next_gain *= size;
      lowest_gain = roughly_lesser(lowest_gain, next_gain);
      lowest_norm = roughly_lesser(lowest_norm, size);
    });
    if (!((norm(w) <= 4 * most_norm) & (lowest_gain >= least_gain) & (lowest_norm >= least_free_norm))) return false;
    z = scaled(w, 0.5);
    gain = next_gain;
    tracked = next_tracked;
    return true;
  }

  [[nodiscard]] ESCAPADE_HD bool is_in_range() const {
    return (gain < power_of_two<double>(range_bits)) & tracked.is_in_range();
  }
};

/// Between runs, the pixel stands rebased.
template <class View>
struct FreeRuns {
  using Pixel = typename View::Pixel;

  /// In a float, z is too coarse to go without its reference.
  static constexpr bool are_possible = View::is_quadratic && std::is_same_v<typename View::Real, double>;
  static constexpr int runs_per_advance = 4;
  /// A pixel begins with this much more gain than it needs, so that its first run is likely to hold.
  static constexpr std::int32_t spare_gain = 6;

  ESCAPADE_HD static bool applies(const View& view, const Pixel& pixel) {
    return are_possible && pixel.state.exponent >= view.free_exponent &&
           pixel.state.gain.exponent >= view.free_gain + spare_gain &&
           view.limit - pixel.count >= runs_per_advance * FreeRun::length && !view.table.is_gap(pixel.state.index);
  }

  ESCAPADE_HD static FreeRun begin(const View& view, const Pixel& pixel) {
    const auto& state = pixel.state;
    return {.z = narrowed(pixel.is_rebased() ? pixel.delta() : view.table.point_at(state.index) + pixel.delta()),
            .c = view.reference_c + scaled(pixel.offset, power_of_two<double>(view.offset_exponent)),
            .gain = 1,
            .least_gain = power_of_two<double>(greater(view.free_gain - state.gain.exponent, -FreeRun::range_bits)),
            .tracked = begin_run<double>(state, view.set)};
  }

  ESCAPADE_HD static void end(const View& view, Pixel& pixel, const FreeRun& run, std::int64_t steps) {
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
      FreeRun run = begin(view, pixel);
      with_known_loop<typename View::Tracking>(view.channel_settings.loop, [&]<class Loop>(Loop) {
        ESCAPADE_NO_UNROLL
        for (; runs < runs_per_advance; ++runs) {
          if (!run.go<Loop::value>(view.channel_settings.patterns, view.bailout_norm)) break;
        }
      });
      end(view, pixel, run, runs * FreeRun::length);
    }
    return runs == runs_per_advance;
  }
};

}  // namespace escapade
