// A run of a reference's steps, as what it does to a pixel's offsets, and the algebra of joining such runs.
#pragma once

#include <optional>

#include "render/math/perturbation/skip_table.h"
#include "render/reference/skips/series.h"

namespace escapade {

/// As the logarithm of a bound, it binds nothing.
constexpr double unbounded = -2.0 * zero_exponent;

/// A skip in the making: see Skip, SkipBound, Bend and Twist.
struct Span {
  Wide<double> a = wide_one<double>();
  Wide<double> b;
  double delta_bound = unbounded;  ///< Logarithms, which `bound` rounds down.
  double offset_bound = unbounded;
  std::int64_t length = 0;
  std::uint32_t points = 0;
  Marks traces{};
  /// Only for formulas other than z^2.
  std::optional<Wide<double>> b_im;
  bool reflects = false;
  /// 1 + P and 1 + Q, in the units of `bound`. They are followed only if it `bends`.
  bool bends = false;
  Series<bend_degree> p = Series<bend_degree>::one();
  SeriesInV q{{{1, 0}}};

  [[nodiscard]] SkipBound bound() const;
  [[nodiscard]] Bend bend() const;
};

/// A bound that keeps delta within a distance, whatever a view's tolerance.
double bound_within(double log2_distance, bool bends);

/// `x`, and then `y`.
Span join(const Patterns& patterns, const Span& x, const Span& y);

/// The same steps of the orbit that starts `move` further on, which is far within the span's bound. The span must bend.
Span shifted(const Span& span, Wide<double> move);

/// The step from `z`.
Span step_from(const FoldedPower& formula, Wide<double> z, const Margins<double>& margins, double most_bound);

/// Joins steps of z^2 + c more quickly than `join` would, while they are too few and too far from 0 to leave the range
/// of a double.
class QuadraticSteps {
 public:
  explicit QuadraticSteps(double bailout) : bailout_norm_(bailout * bailout) {}

  void add(Complex<double> z);
  [[nodiscard]] Span span() const;

 private:
  double bailout_norm_;
  Series<bend_degree + 1> delta_ = start();
  /// The squares of how far delta and d have grown towards their bounds.
  double delta_reach_ = 0;
  double offset_reach_ = 0;
  std::uint32_t length_ = 0;

  static Series<bend_degree + 1> start();
};

}  // namespace escapade
