// Direct iteration of one pixel, in unrolled runs with exact interior shortcuts.
//
// A walker is the plain parameter struct of a kernel. `begin` or `resume` sets a Pixel up, `advance` does one short
// run, and `conclude` deals with whatever stopped it. Schedulers keep `advance` in a tight loop over many pixels.
#pragma once

#include "render/math/complex.h"
#include "render/math/sample.h"

namespace escapade {

/// In the main cardioid or the period-2 disc, by more than rounding could account for.
template <class Real>
ESCAPADE_HD bool in_main_bulbs(Complex<Real> c) {
  constexpr float margin = 1e-6F;
  const Complex<float> point = complex_from<float>(c);
  const float y2 = point.im * point.im;
  const float x = point.re - 0.25F;
  const float q = mul_add(x, x, y2);
  return q * (q + x) < mul_add(0.25F, y2, -margin) || mul_add(point.re + 1, point.re + 1, y2) < 0.0625F - margin;
}

template <class RealType>
struct DirectWalker {
  using Real = RealType;
  static constexpr int run_length = 16;
  /// Runs between looks at the landmark, and at what the rest of the warp is doing.
  static constexpr int runs_per_advance = std::is_same_v<Real, double> ? 4 : std::is_same_v<Real, float> ? 2 : 1;
  static constexpr int advance_length = runs_per_advance * run_length;

  struct State {
    Complex<Real> z;
    Complex<Real> landmark;  ///< An earlier z. Meeting it again proves that the rounded orbit is periodic.
  };

  struct Pixel {
    State state;
    Complex<Real> c;
    std::int64_t count;
  };

  PlaneMap<Real> plane;
  Complex<Real> julia_c;
  std::int64_t limit;
  Scalar<Real> bailout_norm;
  /// A run that ends within this |z|^2 never left the bailout. Negative where c is so large that orbits can return.
  Scalar<Real> run_norm;
  SetKind set;

  ESCAPADE_HD Status begin(Pixel& pixel, PixelOffset offset) const {
    const Complex<Real> point = plane(offset);
    const Complex<Real> z = set == SetKind::julia ? point : Complex<Real>{};
    pixel = {{z, z}, set == SetKind::julia ? julia_c : point, 0};
    if (set == SetKind::mandelbrot && in_main_bulbs(point)) return Status::interior;
    // Most pixels of a shallow view escape at once, so there the first steps are tested one by one.
    return std::is_same_v<Real, float> ? Status::stopped : Status::running;
  }

  ESCAPADE_HD void resume(Pixel& pixel, PixelOffset offset, const State& state, std::int64_t count) const {
    pixel = {state, set == SetKind::julia ? julia_c : plane(offset), count};
  }

  [[nodiscard]] ESCAPADE_HD State save(const Pixel& pixel) const { return pixel.state; }

  /// Runs without escape tests. If one overshoots, the pixel stays where that run began, for `conclude` to replay.
  ESCAPADE_HD Status advance(Pixel& pixel) const {
    State& state = pixel.state;
    if (pixel.count > limit - advance_length) return Status::stopped;
    ESCAPADE_UNROLL
    for (int run = 0; run < runs_per_advance; ++run) {
      Complex<Real> z = state.z;
      ESCAPADE_UNROLL
      for (int i = 0; i < run_length; ++i) z = formula_step(z, pixel.c);
      if (!(norm(z) <= run_norm)) {
        pixel.count += run * run_length;
        return Status::stopped;
      }
      state.z = z;
    }
    const auto before = static_cast<std::uint32_t>(pixel.count);
    pixel.count += advance_length;
    state.z.im = without_dust(state.z.im);
    if (same_bits(state.z.re, state.landmark.re) && same_bits(state.z.im, state.landmark.im)) return Status::interior;
    // Brent's method: the landmark moves whenever the count passes a power of two.
    if ((before ^ static_cast<std::uint32_t>(pixel.count)) > before) state.landmark = state.z;
    return Status::running;
  }

  /// The pixel's sample. A paused one short of the limit means that the pixel runs on.
  ESCAPADE_HD Sample conclude(Pixel& pixel, Status status, Detail* /*detail*/) const {
    if (status == Status::interior) return Sample::interior(pixel.count);
    Scalar<Real> size = norm(pixel.state.z);
    int steps = 0;
    const auto step_while_inside = [&](int most) {
      ESCAPADE_UNROLL
      for (steps = 0; steps < most; ++steps) {
        if (size > bailout_norm) return;
        pixel.state.z = formula_step(pixel.state.z, pixel.c);
        size = norm(pixel.state.z);
      }
    };
    // The usual case apart, so that it is unrolled.
    if (pixel.count <= limit - run_length) {
      step_while_inside(run_length);
    } else {
      step_while_inside(static_cast<int>(limit - pixel.count));
    }
    pixel.count += steps;
    return size <= bailout_norm ? Sample::paused(pixel.count) : Sample::escaped(pixel.count, static_cast<float>(size));
  }
};

}  // namespace escapade
