// Quantities carried along an orbit: its contraction, which reveals the interior, and what the colourings need.
#pragma once

#include "render/math/sample.h"
#include "render/math/wide.h"

namespace escapade {

/// The squared modulus of the product of f'(z) along the orbit.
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

  /// Takes in a step or a skip whose derivative is `slope`.
  template <class Real>
  ESCAPADE_HD void multiply(Wide<Real> slope) {
    multiply(norm(slope.mantissa), 2 * slope.exponent);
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

/// Follows what one kind of detail needs along an orbit. Stripes and traps fade older steps out; otherwise the steps
/// that all pixels of a deep view share would drown the rest.
class Tracker {
 public:
  static constexpr bool active = true;

  /// Starts at z0 of a Julia set, or z1 of the Mandelbrot set: the derivative is 1 at either.
  ESCAPADE_HD static Tracker start(DetailKind kind) {
    Tracker tracker{};
    if (kind == DetailKind::distance) tracker.set_derivative(wide_one<float>());
    if (kind == DetailKind::stripes) tracker.stripe_average() = 0.5F;
    if (kind == DetailKind::trap) tracker.trap_distance() = 1;
    return tracker;
  }

  /// For steps that take an offset delta in z, and d in c, to A delta + B d.
  ESCAPADE_HD void transform(SetKind set, Wide<float> a, Wide<float> b) {
    // The pixels of a Julia set all have one c.
    set_derivative(term(a, derivative()) + (set == SetKind::mandelbrot ? b : Wide<float>{}));
  }

  /// Takes in z, just before the step from it.
  template <class Formula>
  ESCAPADE_HD void visit(const Formula& formula, DetailKind kind, SetKind set, Wide<float> z) {
    if (kind == DetailKind::distance) {
      transform(set, formula.derivative(z), wide_one<float>());
    } else if (kind == DetailKind::stripes) {
      add_stripe(z.mantissa);
    } else {
      const Complex<float> point = narrowed(z);
      const float faded = lesser(mul_add(trap_distance(), 1.08F, 0.002F), 1.0F);
      trap_distance() = lesser(faded, lesser(fabsf(point.re), fabsf(point.im)) + 0.02F * norm(point));
    }
  }

  /// `z` is the first value past the bailout.
  ESCAPADE_HD Detail finish(const DetailSettings& settings, Wide<float> z) {
    const float log2_z = log2_abs(z);
    if (settings.kind == DetailKind::distance) {
      const Complex<float> outward = z.mantissa * conjugate(derivative().mantissa);
      // |z| ln |z| / |D|. The two large terms cancel first.
      return {log2_z + quick_log2(0.693147F * log2_z) - (log2_abs(derivative()) + settings.log2_view_height),
              (atan2f(outward.im, outward.re) - settings.rotation) * settings.handedness};
    }
    if (settings.kind == DetailKind::trap) return {trap_distance(), 0};
    add_stripe(z.mantissa);
    const float fraction = clamped(1 - quick_log2(2 * log2_z / settings.log2_bailout_norm), 0, 1);
    return {mul_add(stripe_average() - earlier_stripe_average(), fraction, earlier_stripe_average()), 0};
  }

 private:
  // Only one kind is followed at a time, so they share their registers.
  [[nodiscard]] ESCAPADE_HD Wide<float> derivative() const { return {{re_, im_}, exponent_}; }
  ESCAPADE_HD float& stripe_average() { return re_; }
  ESCAPADE_HD float& earlier_stripe_average() { return im_; }
  ESCAPADE_HD float& trap_distance() { return re_; }

  ESCAPADE_HD void set_derivative(Wide<float> value) {
    re_ = value.mantissa.re;
    im_ = value.mantissa.im;
    exponent_ = value.exponent;
    padding_ = 0;
  }

  ESCAPADE_HD void add_stripe(Complex<float> z) {
    // sin(4 arg z), from the fourth power.
    const Complex<float> square = z * z;
    const float wave = 2 * square.re * square.im / greater(norm(square), 1e-30F);
    earlier_stripe_average() = stripe_average();
    stripe_average() = mul_add(mul_add(0.5F, wave, 0.5F) - stripe_average(), 0.12F, stripe_average());
  }

  float re_;
  float im_;
  std::int32_t exponent_;
  std::int32_t padding_;  ///< Unnamed, it would be carried through a kernel byte by byte, a register each.
};

}  // namespace escapade
