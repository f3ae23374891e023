// Quantities carried along an orbit: its contraction, which reveals the interior, and what the colourings need.
#pragma once

#include "render/math/sample.h"
#include "render/math/wide.h"

namespace escapade {

/// The squared modulus of the product of 2z along the orbit.
struct Gain {
  float mantissa = 1;
  std::int32_t exponent = 0;

  /// Multiplies by factor 2^power. A factor that underflowed counts as larger than it was, which errs towards
  /// iterating on.
  template <Hardware T>
  ESCAPADE_HD void multiply(T factor, std::int32_t power) {
    const T product = greater(factor, power_of_two<T>(exponent_of_zero<T> + 2)) * static_cast<T>(mantissa);
    const int shift = exponent_of(product);
    mantissa = static_cast<float>(product * power_of_two<T>(-shift));
    exponent = greater(lesser(exponent + power + shift, -zero_exponent), zero_exponent);
  }
};

/// An escaping orbit that creeps through a parabolic gate for n steps contracts by about n^2. So an orbit counts as
/// interior when its Gain's exponent is below `floor` by that much more.
ESCAPADE_HD bool has_contracted(Gain gain, std::int32_t floor, std::int64_t count) {
  if (gain.exponent >= floor) [[likely]]
    return false;
  return gain.exponent < floor - 4 * bit_length(count);
}

constexpr std::int32_t interior_floor = -20;
constexpr std::int32_t no_interior = 2 * zero_exponent;

struct DetailSettings {
  DetailKind kind;
  float log2_view_height;
  float log2_bailout_norm;
  float rotation;    ///< Radians.
  float handedness;  ///< -1 in a mirrored view, else 1.
};

/// Tracks nothing, and costs nothing.
struct NoTracker {
  static constexpr bool active = false;
};

/// One of: the derivative; the running stripe average and its value a step earlier; the distance to the trap.
/// Stripes and traps fade older steps out. Otherwise the steps that all pixels of a deep view share would drown the
/// rest.
struct Tracker {
  static constexpr bool active = true;

  float first;
  float second;
  std::int32_t exponent;
  std::int32_t unused = 0;  ///< Padding would be carried through a kernel byte by byte, a register each.

  /// Starts at z0 of a Julia set, or z1 of the Mandelbrot set: the derivative is 1 at either.
  ESCAPADE_HD static Tracker start(DetailKind kind) { return {kind == DetailKind::stripes ? 0.5F : 1.0F, 0, 0}; }

  /// For steps whose effect on the derivative is D <- A D + B.
  ESCAPADE_HD void transform(Wide<float> a, Wide<float> b) {
    const Wide<float> next = term(a, Wide<float>{{first, second}, exponent}) + b;
    *this = {next.mantissa.re, next.mantissa.im, next.exponent};
  }

  /// Takes in z, just before the step from it.
  ESCAPADE_HD void visit(DetailKind kind, SetKind set, Wide<float> z) {
    if (kind == DetailKind::distance) {
      transform(twice(z), set == SetKind::mandelbrot ? wide_one<float>() : Wide<float>{});
    } else if (kind == DetailKind::stripes) {
      add_stripe(z.mantissa);
    } else {
      const Complex<float> point = narrowed(z);
      first = lesser(lesser(mul_add(first, 1.08F, 0.002F), 1.0F),
                     lesser(fabsf(point.re), fabsf(point.im)) + 0.02F * norm(point));
    }
  }

  /// `z` is the first value past the bailout.
  ESCAPADE_HD Detail finish(const DetailSettings& settings, Wide<float> z) {
    const float log2_z = log2_abs(z);
    if (settings.kind == DetailKind::distance) {
      const Wide<float> derivative{{first, second}, exponent};
      const Complex<float> outward = z.mantissa * conjugate(derivative.mantissa);
      // |z| ln |z| / |D|. The two large terms cancel first.
      return {log2_z + quick_log2(0.693147F * log2_z) - (log2_abs(derivative) + settings.log2_view_height),
              (atan2f(outward.im, outward.re) - settings.rotation) * settings.handedness};
    }
    if (settings.kind == DetailKind::trap) return {first, 0};
    add_stripe(z.mantissa);
    const float fraction = clamped(1 - quick_log2(2 * log2_z / settings.log2_bailout_norm), 0, 1);
    return {mul_add(first - second, fraction, second), 0};
  }

 private:
  ESCAPADE_HD void add_stripe(Complex<float> z) {
    // sin(4 arg z), from the fourth power.
    const Complex<float> square = z * z;
    const float wave = 2 * square.re * square.im / greater(norm(square), 1e-30F);
    second = first;
    first = mul_add(mul_add(0.5F, wave, 0.5F) - first, 0.12F, first);
  }
};

}  // namespace escapade
