// The channel that follows the derivative of z by the pixel, which gives the distance to the set and its direction.
//
// It has a column for a move along the real axis. Where steps can reflect, a move along the imaginary one does not
// follow from that, and has a second.
#pragma once

#include "render/math/channels/settings.h"
#include "render/math/formula/step.h"

namespace escapade {

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot index a std::array.

/// Steps that take an offset delta in z, and d in c, to A delta + B d.
struct LinearSteps {
  Slope<Wide<float>> a;
  Wide<float> b;
  Wide<float> b_im{};  ///< B i, for a second column.
};

/// The derivative's mantissa during a run of steps, in hardware numbers.
template <Hardware T, int columns>
struct DerivativeRun {
  /// It may grow to this, and is kept above its inverse.
  static constexpr int range_bits = std::is_same_v<T, double> ? 400 : 60;

  T re[columns];
  T im[columns];
  T unit[columns];  ///< What a step adds.

  template <FormulaStep Step>
  ESCAPADE_HD void visit([[maybe_unused]] const Step& formula, [[maybe_unused]] Complex<T> z) {
    if constexpr (Step::is_always_quadratic) {
      const Complex<T> slope = formula.derivative(z);
      const T next_re = mul_add(slope.re, re[0], mul_add(-slope.im, im[0], unit[0]));
      im[0] = mul_add(slope.re, im[0], slope.im * re[0]);
      re[0] = next_re;
    } else if constexpr (columns == 2) {
      const Slope<Complex<T>> slope = formula.slope(z);
      const Complex<T> by_re = applied(slope, {re[0], im[0]});
      const Complex<T> by_im = applied(slope, {re[1], im[1]});
      re[0] = by_re.re + unit[0];
      im[0] = by_re.im;
      re[1] = by_im.re;
      im[1] = by_im.im + unit[1];
    }
  }

  [[nodiscard]] ESCAPADE_HD bool is_in_range() const {
    const T first = absolute(re[0]) + absolute(im[0]);
    return (columns == 1 ? first : first + absolute(re[columns - 1]) + absolute(im[columns - 1])) <
           power_of_two<T>(range_bits);
  }
};

template <int columns>
class DerivativeChannel {
 public:
  /// At z0 of a Julia set, or z1 of the Mandelbrot set: the derivative is 1 at either.
  ESCAPADE_HD void start() { skip(SetKind::mandelbrot, one_step({})); }

  /// Takes in z, just before the step from it.
  template <FormulaStep Step>
  ESCAPADE_HD void visit(const Step& formula, SetKind set, Wide<float> z) {
    skip(set, one_step(formula.slope(z)));
  }

  ESCAPADE_HD void skip(SetKind set, const LinearSteps& steps) {
    ESCAPADE_UNROLL
    for (int i = 0; i < columns; ++i) {
      // The pixels of a Julia set all have one c.
      const Wide<float> added = set == SetKind::julia ? Wide<float>{} : i == 0 ? steps.b : steps.b_im;
      set_column(i, applied(steps.a, column(i)) + added);
    }
  }

  template <Hardware T>
  [[nodiscard]] ESCAPADE_HD DerivativeRun<T, columns> begin_run(SetKind set) const {
    constexpr int range = DerivativeRun<T, columns>::range_bits;
    DerivativeRun<T, columns> run{};
    ESCAPADE_UNROLL
    for (int i = 0; i < columns; ++i) {
      run.re[i] = re_[i];
      run.im[i] = im_[i];
      run.unit[i] = power_of_two<T>(set == SetKind::julia ? -range : greater(-range, lesser(-exponent_[i], range / 2)));
    }
    return run;
  }

  template <Hardware T>
  ESCAPADE_HD void end_run(DerivativeRun<T, columns> run) {
    ESCAPADE_UNROLL
    for (int i = 0; i < columns; ++i)
      set_column(i, wide_from<float>(normalised(Complex<T>{run.re[i], run.im[i]}, exponent_[i])));
  }

  /// `z` is the first value past the bailout.
  ESCAPADE_HD void finish(const ChannelSettings& settings, Wide<float> z, PlaneValues& values) const {
    // |z|^2 ln |z| over the gradient of |z|^2 / 2. The two large terms cancel first.
    const float log2_z = log2_abs(z);
    const float log2_rest = log2_z + 0.5F * quick_log2(norm(z.mantissa)) + quick_log2(0.693147F * log2_z);
    settings.put_slope(gradient(z.mantissa), log2_rest, values);
  }

 private:
  ESCAPADE_HD static LinearSteps one_step(Slope<Wide<float>> slope) { return {slope, wide_one<float>(), {{0, 1}, 0}}; }

  /// The direction in the plane in which z grows fastest, and by how much.
  [[nodiscard]] ESCAPADE_HD Wide<float> gradient(Complex<float> z) const {
    const Complex<float> first = z * conjugate(column(0).mantissa);
    if constexpr (columns == 1) {
      return {first, exponent_[0]};
    } else {
      const Complex<float> second = z * conjugate(column(1).mantissa);
      return normalised<float>({first.re, 0}, exponent_[0]) + normalised<float>({0, second.re}, exponent_[1]);
    }
  }

  [[nodiscard]] ESCAPADE_HD Wide<float> column(int i) const { return {{re_[i], im_[i]}, exponent_[i]}; }

  ESCAPADE_HD void set_column(int i, Wide<float> value) {
    re_[i] = value.mantissa.re;
    im_[i] = value.mantissa.im;
    exponent_[i] = value.exponent;
  }

  float re_[columns];
  float im_[columns];
  std::int32_t exponent_[columns];
};

// NOLINTEND(*-avoid-c-arrays)

}  // namespace escapade
