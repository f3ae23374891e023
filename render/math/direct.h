// Direct iteration of one pixel, in unrolled runs with exact interior shortcuts.
//
// A walker is the plain parameter struct of a kernel. `begin` or `resume` sets a Pixel up, `advance` does one short
// run, and `conclude` deals with whatever stopped it. Schedulers keep `advance` in a tight loop over many pixels.
#pragma once

#include "render/math/formula.h"
#include "render/math/sample.h"

namespace escapade {

template <class RealType, class Formula = Quadratic>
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
  Real bailout_norm;
  /// A run that ends within this |z|^2 never left the bailout. Negative where c is so large that orbits can return.
  Scalar<Real> run_norm;
  SetKind set;
  Formula formula;

  ESCAPADE_HD Status begin(Pixel& pixel, PixelOffset offset) const {
    const Complex<Real> point = plane(offset);
    const Complex<Real> z = set == SetKind::julia ? point : Complex<Real>{};
    pixel = {{z, z}, set == SetKind::julia ? julia_c : point, 0};
    if (set == SetKind::mandelbrot && formula.is_known_interior(point)) return Status::interior;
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
    const int runs = formula.template run<run_length, runs_per_advance>(state.z, pixel.c, run_norm);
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

  /// The pixel's sample. A paused one short of the limit means that the pixel runs on.
  ESCAPADE_HD Sample conclude(Pixel& pixel, Status status, Detail* /*detail*/) const {
    if (status == Status::interior) return Sample::interior(pixel.count);
    Scalar<Real> size = norm(pixel.state.z);
    const Scalar<Real> surely_inside = leading(bailout_norm) * (1 - doubtful_share);
    int steps = 0;
    const auto step_while_inside = [&](int most) {
      ESCAPADE_UNROLL
      for (steps = 0; steps < most; ++steps) {
        if (!(size <= surely_inside)) return;
        pixel.state.z = formula.step(pixel.state.z, pixel.c);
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
    if constexpr (doubtful_share > 0) {
      // A pixel that only grazes the bailout must get past that point, or it would stop there for ever.
      if (!(size <= surely_inside) && pixel.count < limit && !is_outside(pixel.state.z, size)) {
        pixel.state.z = formula.step(pixel.state.z, pixel.c);
        size = norm(pixel.state.z);
        ++pixel.count;
      }
    }
    return is_outside(pixel.state.z, size) ? Sample::escaped(pixel.count, static_cast<float>(size))
                                           : Sample::paused(pixel.count);
  }

  /// `norm` has only a float's precision, so a pair within this share of the bailout needs a closer look.
  static constexpr float doubtful_share = std::is_same_v<Real, FloatPair> ? 0x1p-20F : 0;

 private:
  /// `size` is norm(z).
  [[nodiscard]] ESCAPADE_HD bool is_outside(Complex<Real> z, Scalar<Real> size) const {
    if constexpr (std::is_same_v<Real, FloatPair>) {
      if (size < bailout_norm.high * (1 - doubtful_share)) return false;
      if (size < 2 * bailout_norm.high) return leading(mul_add(z.re, z.re, mul_add(z.im, z.im, -bailout_norm))) > 0;
    }
    return !(size <= leading(bailout_norm));
  }
};

}  // namespace escapade
