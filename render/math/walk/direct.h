// The walker that iterates a pixel directly, in unrolled runs with exact interior shortcuts.
#pragma once

#include "render/math/channels/cycle.h"
#include "render/math/channels/tracker.h"
#include "render/math/formula/quadratic.h"
#include "render/math/walk/walker.h"

namespace escapade {

template <class RealType, class TrackerType = NoTracker, FormulaStep Step = Quadratic>
struct DirectWalker {
  static constexpr KernelKey key = key_of<RealType, TrackerType, Step>(Method::direct);
  using Real = RealType;
  using Size = Scalar<Real>;
  using Tracking = TrackerType;
  static constexpr bool is_quadratic = Step::is_always_quadratic;
  static constexpr int columns = TrackerType::columns;
  /// A high power grows a derivative too fast for long runs.
  static constexpr int run_length = is_quadratic ? 16 : 8;
  /// Runs between looks at the landmark, and at what the rest of the warp is doing.
  static constexpr int runs_per_advance = is_quadratic          ? (std::is_same_v<Real, double> ? 4 : 2)
                                          : TrackerType::active ? 2
                                                                : 8;
  static constexpr int advance_length = runs_per_advance * run_length;

  struct PlainState {
    Complex<Real> z;
    Complex<Real> landmark;  ///< An earlier z. Meeting it again proves that the rounded orbit is periodic.
  };

  using State = StateFor<PlainState, TrackerType>;

  struct Pixel {
    State state;
    Complex<Real> c;
    std::int64_t count;
  };

  PlaneMap<Real> plane;
  Complex<Real> julia_c;
  std::int64_t limit;
  Real bailout_norm;
  /// A run that ends within this |z|^2 never left the bailout. Negative where c is so large that orbits can return.
  Size run_norm;
  Size most_plain_norm;  ///< The bailout's, or less where the step from there needs the extended range.
  SetKind set;
  ChannelSettings channel_settings;
  Step formula;

  ESCAPADE_HD Status begin(Pixel& pixel, PixelOffset offset) const {
    const Complex<Real> point = on_grid(plane(offset));
    // A tracker starts at z1 of the Mandelbrot set.
    const bool starts_at_point = set == SetKind::julia || TrackerType::active;
    pixel.state.z = pixel.state.landmark = starts_at_point ? point : Complex<Real>{};
    pixel.c = set == SetKind::julia ? julia_c : point;
    pixel.count = set == SetKind::mandelbrot && starts_at_point ? 1 : 0;
    start_tracker(pixel.state, channel_settings);
    if (set == SetKind::mandelbrot && formula.is_known_interior(point)) return Status::interior;
    // Most pixels of a shallow view escape at once, so there the first steps are tested one by one.
    return std::is_same_v<Real, float> ? Status::stopped : Status::running;
  }

  ESCAPADE_HD void resume(Pixel& pixel, PixelOffset offset, const State& state, std::int64_t count) const {
    pixel = {state, set == SetKind::julia ? julia_c : on_grid(plane(offset)), count};
  }

  [[nodiscard]] ESCAPADE_HD State save(const Pixel& pixel) const { return pixel.state; }

  /// Runs without escape tests. If one overshoots, the pixel stays where that run began, for `conclude` to replay.
  ESCAPADE_HD Status advance(Pixel& pixel) const {
    if (is_near_limit(pixel)) return Status::stopped;
    const int runs = watched(pixel, [&](auto& watch) {
      if constexpr (is_quadratic) {
        return run_while_inside<run_length, runs_per_advance, std::decay_t<decltype(watch)>::unrolls>(
            formula, pixel.state.z, pixel.c, run_norm, watch);
      } else {
        return run_general(pixel.state.z, pixel.c, watch);
      }
    });
    return after_runs(pixel, runs);
  }

  [[nodiscard]] ESCAPADE_HD bool is_near_limit(const Pixel& pixel) const {
    return pixel.count > limit - advance_length;
  }

  /// The pixel's z has been taken through that many of an advance's runs.
  ESCAPADE_HD static Status after_runs(Pixel& pixel, int runs) {
    State& state = pixel.state;
    if (runs < runs_per_advance) {
      pixel.count += runs * run_length;
      return Status::stopped;
    }
    const auto before = static_cast<std::uint32_t>(pixel.count);
    pixel.count += advance_length;
    if (same_bits(state.z.re, state.landmark.re) && same_bits(state.z.im, state.landmark.im)) return Status::interior;
    // Brent's method: the landmark moves whenever the count passes a power of two.
    if ((before ^ static_cast<std::uint32_t>(pixel.count)) > before) state.landmark = state.z;
    return Status::running;
  }

  ESCAPADE_HD Sample conclude(Pixel& pixel, Status status, PlaneValues& values) const {
    if (status == Status::interior) return Sample::interior(pixel.count);
    const Size size = watched(pixel, [&](auto& watch) { return step_to_bailout(pixel, watch); });
    if constexpr (is_quadratic) {
      return conclude_plainly(pixel, size, values);
    } else {
      return conclude_widely(pixel, size, values);
    }
  }

  [[nodiscard]] ESCAPADE_HD_ONCE Findings study(Pixel pixel, PixelOffset offset, bool is_interior) const {
    if constexpr (is_quadratic) {
      // These were never iterated.
      if (set == SetKind::mandelbrot && formula.is_known_interior(pixel.c))
        pixel.state.z = on_grid(complex_from<Real>(formula.known_cycle_point(rounded(pixel.c))));
    }
    return study_cycle<Cursor>(channel_settings, formula.degree(), set, {formula, pixel.state.z, pixel.c},
                               {formula, on_grid(plane(offset)), pixel.c}, pixel.count, is_interior);
  }

  // For SIMD lanes: see StrideLanes.

  static constexpr int stride_length = is_quadratic || !TrackerType::active ? run_length : 2;

  struct Stride {
    Complex<Real> z;
    Complex<Real> c;
    Complex<Real> landmark;
    TrackerRun<Size, columns> tracked;
  };

  /// Up to the limit, or the next move of the landmark.
  [[nodiscard]] ESCAPADE_HD std::int64_t strides_for(const Pixel& pixel) const {
    const std::int64_t next_landmark = std::int64_t{1} << greater(bit_length(pixel.count), 7);
    return lesser(limit - pixel.count, next_landmark - pixel.count + stride_length - 1) / stride_length;
  }

  [[nodiscard]] ESCAPADE_HD Stride stride_of(const Pixel& pixel) const {
    return {pixel.state.z, pixel.c, pixel.state.landmark, begin_run<Size>(pixel.state, set)};
  }

  template <ChannelLoop kind>
  ESCAPADE_HD bool take_stride(const Step& known, Stride& stride) const {
    TrackerWatch<Size, kind, columns> watch{stride.tracked, &channel_settings.patterns, complex_from<float>(stride.c)};
    const bool is_inside = run_while_inside<stride_length, 1>(known, stride.z, stride.c, run_norm, watch) == 1;
    stride.tracked = watch.tracked;
    return is_inside;
  }

  ESCAPADE_HD static bool is_due(const Stride& stride) { return is_periodic(stride) | !stride.tracked.is_in_range(); }

  ESCAPADE_HD Status end_strides(Pixel& pixel, const Stride& stride, std::int64_t strides) const {
    const std::int64_t before = pixel.count;
    pixel.count += strides * stride_length;
    pixel.state.z = stride.z;
    end_run(pixel.state, channel_settings.loop, stride.tracked);
    if ((before ^ pixel.count) > before) pixel.state.landmark = stride.z;
    return strides > 0 && is_periodic(stride) ? Status::interior : Status::running;
  }

  /// `norm` has only a float's precision, so a pair within this share of the bailout needs a closer look.
  static constexpr float doubtful_share = std::is_same_v<Real, FloatPair> ? 0x1p-18F : 0;

 private:
  /// See cycle.h.
  struct Cursor {
    using Real = RealType;

    Step formula;
    Complex<Real> point;
    Complex<Real> c;

    [[nodiscard]] ESCAPADE_HD Wide<Real> z() const { return normalised(point); }
    ESCAPADE_HD static bool is_sharp() { return true; }
    ESCAPADE_HD static void sharpen() {}

    ESCAPADE_HD Move<Size> move(Wide<Size> rough) {
      point = formula.step(point, c);
      return Move<Size>::step_from(formula, rough);
    }
  };

  /// It is not unrolled. Most views spend their time in a written loop, or on a CPU in the strides.
  template <class Watch>
  ESCAPADE_HD int run_general(Complex<Real>& z, Complex<Real> c, Watch& watch) const {
    int runs = 0;
    ESCAPADE_NO_UNROLL
    for (; runs < runs_per_advance; ++runs) {
      if (run_while_inside<run_length, 1, false>(formula, z, c, run_norm, watch) == 0) break;
    }
    return runs;
  }

  ESCAPADE_HD Sample conclude_plainly(Pixel& pixel, Size size, [[maybe_unused]] PlaneValues& values) const {
    if (!is_outside(pixel.state.z, size)) return Sample::paused(pixel.count);
    if constexpr (TrackerType::active) values = finish(pixel, wide_from<float>(normalised(rounded(pixel.state.z))));
    return Sample::escaped(pixel.count, static_cast<float>(size));
  }

  /// The last steps of a high power can overflow.
  ESCAPADE_HD Sample conclude_widely(Pixel& pixel, Size size, [[maybe_unused]] PlaneValues& values) const {
    State& state = pixel.state;
    if (size <= most_plain_norm) return Sample::paused(pixel.count);
    Wide<Real> z = normalised(state.z);
    for (; !is_outside(state.z, norm(state.z)); ++pixel.count) {
      if (pixel.count >= limit) return Sample::paused(pixel.count);
      if constexpr (TrackerType::active)
        state.tracker.visit(formula, channel_settings, set, wide_from<float>(z), complex_from<float>(pixel.c));
      z = formula.step(z, normalised(pixel.c));
      state.z = narrowed(z);
    }
    if constexpr (TrackerType::active) values = finish(pixel, wide_from<float>(z));
    return Sample::escaped(pixel.count, channel_settings.quadratic_norm(wide_from<float>(z)));
  }

  [[nodiscard]] ESCAPADE_HD PlaneValues finish(const Pixel& pixel, Wide<float> z) const {
    return pixel.state.tracker.finish(formula, channel_settings, z, complex_from<float>(pixel.c), pixel.count);
  }

  ESCAPADE_HD static bool is_periodic(const Stride& stride) {
    return (stride.z.re == stride.landmark.re) & (stride.z.im == stride.landmark.im);
  }

  /// Calls `steps` with a Watch that keeps the state's tracker up to date.
  template <class Steps>
  ESCAPADE_HD auto watched(Pixel& pixel, const Steps& steps) const {
    State& state = pixel.state;
    return with_known_loop<TrackerType>(channel_settings.loop, [&]<class Kind>(Kind) {
      TrackerWatch<Size, Kind::value, columns> watch{begin_run<Size>(state, set), &channel_settings.patterns,
                                                     complex_from<float>(pixel.c)};
      const auto result = steps(watch);
      end_run(state, Kind::value, watch.tracked);
      return result;
    });
  }

  /// If a host's compiler shared these squares with the next step, it would not fuse them there. That step would then
  /// round unlike a run's, and a count would depend on the limits at which its pixel had paused.
  ESCAPADE_HD static Size norm_apart(Complex<Real> z) {
#ifndef __CUDA_ARCH__
    asm("" : "+m"(z));
#endif
    return norm(z);
  }

  /// Up to a run of steps, each tested. Gives norm(z).
  template <class Watch>
  ESCAPADE_HD Size step_to_bailout(Pixel& pixel, Watch& watch) const {
    Complex<Real>& z = pixel.state.z;
    Size size = norm_apart(z);
    const Size surely_inside = most_plain_norm * (1 - doubtful_share);
    const auto step = [&] {
      watch.visit(formula, z);
      z = formula.step(z, pixel.c);
      size = norm_apart(z);
    };
    int steps = 0;
    // The usual case apart, so that it is unrolled.
    if (is_quadratic && Watch::unrolls && pixel.count <= limit - run_length) {
      ESCAPADE_UNROLL
      for (; steps < run_length; ++steps) {
        if (!(size <= surely_inside)) break;
        step();
      }
    } else {
      for (; steps < run_length && pixel.count + steps < limit && size <= surely_inside; ++steps) step();
    }
    pixel.count += steps;
    if constexpr (doubtful_share > 0) {
      // A pixel that only grazes the bailout must get past that point, or it would stop there for ever.
      if (!(size <= surely_inside) && pixel.count < limit && !is_outside(z, size)) {
        step();
        ++pixel.count;
      }
    }
    return size;
  }

  /// `size` is norm(z).
  [[nodiscard]] ESCAPADE_HD bool is_outside(Complex<Real> z, Size size) const {
    if constexpr (std::is_same_v<Real, FloatPair>) {
      if (size < bailout_norm.high * (1 - doubtful_share)) return false;
      if (size < 2 * bailout_norm.high) return leading(mul_add(z.re, z.re, mul_add(z.im, z.im, -bailout_norm))) > 0;
    }
    return !(size <= leading(bailout_norm));
  }
};

}  // namespace escapade
