// The walker of programs: formulas with variables and branches. It iterates directly, in doubles, and every step is one
// of its written loop's. That has two phases: the first sets the variables, and the second repeats.
#pragma once

#include "render/math/channels/cycle.h"
#include "render/math/typed/walker.h"

namespace escapade {

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot index a std::array.

struct ProgramWalker {
  using Real = double;
  using Own = double;
  using Tracking = TypedTracker;
  using DirectRun = Run<double, Yield::channels>;
  static constexpr KernelKey key{Method::direct, Precision::float64, StepKind::program, Yield::channels};
  static constexpr bool is_perturbed = false;
  static constexpr int phases = 2;
  /// A cycle is found soonest if its period divides this.
  static constexpr int run_length = 60;

  struct State {
    Complex<double> z;
    Complex<double> slope[2];  ///< For a move along each axis.
    Complex<double> nearest;   ///< The least |z|^2 so far, and its step.
    std::uint64_t landmark;    ///< A hash of z and the variables at an earlier count.
    Trail trail;
    std::uint16_t phase;
    std::uint16_t landmark_age;  ///< The bits of that count.
  };

  struct Pixel {
    State state;
    PixelOffset offset;
    /// All but z. There can be hundreds, so they stay in the raster's memory, and the loop reads and writes them there.
    double* variables;
    std::int64_t count;
    float fraction;
    Ending ending;
  };

  PlaneMap<double> plane;
  Complex<double> screen;  ///< Its columns and rows.
  const double* constants;
  std::int64_t limit;
  std::int32_t variables;  ///< Real ones.
  float log2_radius;       ///< Of the circle that is its test. 0 for any other test, which leaves the count whole.
  bool has_derivative;
  InnerMeasure measure;
  ChannelSettings channel_settings;

  [[nodiscard]] ESCAPADE_HD Interest interest() const {
    return {has_derivative, follows_pattern(channel_settings.loop), SetKind::mandelbrot};
  }

  ESCAPADE_HD static Status begin(Pixel& pixel, PixelOffset offset) {
    pixel = {};
    pixel.offset = offset;
    return Status::running;
  }

  ESCAPADE_HD static void resume(Pixel& pixel, PixelOffset offset, const State& state, std::int64_t count) {
    pixel = {state, offset, nullptr, count, 0, Ending::none};
  }

  [[nodiscard]] ESCAPADE_HD static State save(const Pixel& pixel) { return pixel.state; }

  [[nodiscard]] ESCAPADE_HD Next prepare(const Pixel& pixel) const {
    return pixel.ending == Ending::none && pixel.count < limit ? Next::direct_run : Next::conclusion;
  }

  [[nodiscard]] ESCAPADE_HD DirectRun begin_direct_run(const Pixel& pixel) const {
    const State& state = pixel.state;
    DirectRun run{};
    run.phase = state.phase;
    run.steps = longest_direct_run(pixel, 1);
    if (state.phase == 0) {
      run.set(c_register, plane(pixel.offset));
      run.set(place_register,
              {std::floor(0.5 * screen.re + pixel.offset.right), std::ceil(0.5 * screen.im - pixel.offset.up) - 1});
      run.set(screen_register, screen);
    } else {
      run.set(z_register, state.z);
      run.set(slope_register, state.slope[0]);
      run.set(slope_register + 2, state.slope[1]);
      run.set(nearest_register, state.nearest);
    }
    return run;
  }

  /// Later runs are longer, where a backend can join them.
  [[nodiscard]] ESCAPADE_HD std::int32_t longest_direct_run(const Pixel& pixel, std::int64_t most_runs) const {
    const std::int64_t runs = lesser<std::int64_t>(most_runs, 1 + pixel.count / (std::int64_t{4} * run_length));
    return pixel.state.phase == 0 ? 1 : static_cast<std::int32_t>(lesser(runs * run_length, limit - pixel.count));
  }

  ESCAPADE_HD void visit_direct_step(Pixel& pixel, Complex<double> prev, int /*steps*/) const {
    if (pixel.state.phase != 0) pixel.state.trail = trail_after(pixel, prev);
  }

  ESCAPADE_HD Status end_direct_run(Pixel& pixel, const DirectRun& run) const {
    State& state = pixel.state;
    state.z = run.at(z_register);
    state.slope[0] = run.at(slope_register);
    state.slope[1] = run.at(slope_register + 2);
    state.nearest = run.at(nearest_register);
    if (state.phase == 0) {
      state.phase = 1;
      state.trail.marks = {{channel_settings.patterns.slots[0].start(), channel_settings.patterns.slots[1].start()}};
      return Status::running;
    }
    pixel.count += run.steps;
    if (run.has_halted != 0) {
      if (interest().in_patterns) visit_direct_step(pixel, run.at(prev_register), run.steps);
      pixel.ending = Ending::escaped;
      pixel.fraction = fraction_of(run.at(prev_register), state.z);
    } else if (measure != InnerMeasure::size && measure != InnerMeasure::angle) {
      look_for_landmark(pixel);
    }
    return pixel.ending == Ending::none ? Status::running : Status::stopped;
  }

  ESCAPADE_HD Sample conclude(Pixel& pixel, Status /*status*/, PlaneValues& values) const {
    if (pixel.ending != Ending::escaped) {
      values = study(pixel, {}, false).values;
      return pixel.ending == Ending::interior ? Sample::interior(pixel.count) : Sample::paused(pixel.count);
    }
    values = planes_of(pixel);
    const float log2_norm = channel_settings.log2_bailout_norm * exp2f(1 - pixel.fraction);
    return Sample::escaped(pixel.count, exp2f(lesser(log2_norm, 126.0F)));
  }

  /// It looks for no cycle.
  [[nodiscard]] ESCAPADE_HD Findings study(const Pixel& pixel, PixelOffset /*offset*/, bool /*is_interior*/) const {
    const State& state = pixel.state;
    const Complex<float> z = complex_from<float>(finite(state.z));
    Findings findings{};
    findings.values[Plane::end_re] = measure == InnerMeasure::nearest ? sqrtf(static_cast<float>(state.nearest.re))
                                     : measure == InnerMeasure::nearest_step ? static_cast<float>(state.nearest.im)
                                     : measure == InnerMeasure::size         ? norm(z)
                                                                             : turns_of(z);
    findings.values[Plane::end_im] = measure == InnerMeasure::none ? 0 : 1;
    return findings;
  }

 private:
  /// A program can end on any z. One that is not a number counts as far out.
  ESCAPADE_HD static Complex<double> finite(Complex<double> z, double most = 1e18) {
    const auto part = [most](double x) { return absolute(x) <= most ? x : x < 0 ? -most : most; };
    return {part(z.re), part(z.im)};
  }

  ESCAPADE_HD static Wide<float> rough(Complex<double> z) { return wide_from<float>(normalised(finite(z, 1e300))); }

  [[nodiscard]] ESCAPADE_HD Trail trail_after(const Pixel& pixel, Complex<double> z) const {
    return pixel.state.trail.after(channel_settings.patterns, rough(z), complex_from<float>(plane(pixel.offset)));
  }

  [[nodiscard]] ESCAPADE_HD float fraction_of(Complex<double> prev, Complex<double> z) const {
    if (log2_radius == 0) return 0.5F;
    const float log2_prev = log2_abs(rough(prev));
    return clamped((log2_radius - log2_prev) / (log2_abs(rough(z)) - log2_prev), 0, 1);
  }

  /// Brent's method: the landmark moves whenever the count has passed a power of two.
  ESCAPADE_HD void look_for_landmark(Pixel& pixel) const {
    State& state = pixel.state;
    std::uint64_t hash = hash_with(hash_with(0, state.z.re), state.z.im);
    for (int i = 0; i < variables; ++i) hash = hash_with(hash, pixel.variables[i]);
    if (hash == state.landmark && state.landmark_age != 0) pixel.ending = Ending::interior;
    const auto age = static_cast<std::uint16_t>(bit_length(pixel.count));
    if (age == state.landmark_age) return;
    state.landmark = hash;
    state.landmark_age = age;
  }

  [[nodiscard]] ESCAPADE_HD PlaneValues planes_of(const Pixel& pixel) const {
    const State& state = pixel.state;
    const Wide<float> z = rough(state.z);
    PlaneValues values{};
    if (has_derivative) {
      const TypedTracker tracker{{rough(state.slope[0]), rough(state.slope[1])}, {}, {}};
      tracker.put_distance(channel_settings, 2, z, false, values);
    }
    values[Plane::phase] = turns_of(z.mantissa);
    values[Plane::end_re] = static_cast<float>(finite(state.z).re);
    values[Plane::end_im] = static_cast<float>(finite(state.z).im);
    if (!interest().in_patterns) return values;
    const Marks last = trail_after(pixel, state.z).marks;
    ESCAPADE_UNROLL
    for (int i = 0; i < most_patterns; ++i) {
      values[pattern_plane(i)] = channel_settings.patterns.slots[i].finish(state.trail.marks.of[i], last.of[i],
                                                                           1 - pixel.fraction, pixel.count);
    }
    return values;
  }
};

// NOLINTEND(*-avoid-c-arrays)

}  // namespace escapade
