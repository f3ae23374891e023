#include "render/reference/orbit/period_series.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "render/math/formula/curvature.h"
#include "render/platform/thread_pool.h"

namespace escapade {
namespace {

using Terms = PeriodSeries::Terms;

constexpr int top = most_period_degree;
constexpr std::size_t most_cycles = 8;
/// Shorter periods are about as quick to step through.
constexpr std::int64_t shortest_period = 16;
constexpr std::int64_t least_shared_period = 2000;
/// An orbit further than this from a minibrot, in its own sizes, has few pixels that go round it.
constexpr double log2_farthest = 8;
/// While delta is this far below Z, its square is lost in the rounding.
constexpr std::int32_t linear_bits = 64;

template <class Visit>
void for_each_term(const Visit& visit) {
  for (int j = 0; j <= top; ++j) {
    for (int i = j == 0 ? 1 : 0; i + j <= top; ++i) visit(j, i);
  }
}

Terms square_of(const Terms& terms) {
  Terms square{};
  for_each_term([&](int j, int i) {
    const Complex<double> doubled = scaled(terms[j][i], 2.0);
    if (2 * (i + j) <= top) square[j + j][i + i] = mul_add(terms[j][i], terms[j][i], square[j + j][i + i]);
    for (int l = j; i + j + l <= top; ++l) {
      for (int k = l == j ? i + 1 : 0; i + j + k + l <= top; ++k)
        square[j + l][i + k] = mul_add(doubled, terms[l][k], square[j + l][i + k]);
    }
  });
  return square;
}

/// A pixel's delta as a series in z0^2 and d, each in units of 2^unit, so that neither is far past 1.
class Delta {
 public:
  explicit Delta(std::int32_t unit) : unit_(unit), exponent_(unit) { terms_[0][1] = terms_[1][0] = {1, 0}; }

  [[nodiscard]] bool is_linear_at(Wide<double> z) const {
    return std::max(exponent_ + a_.exponent, unit_ + b_.exponent) < z.exponent - linear_bits;
  }

  void step(Wide<double> z) {
    if (is_linear_at(z)) {
      a_ = twice(z) * a_;
      b_ = term(twice(z), b_) + wide(1);
      return;
    }
    catch_up();
    set(twice(z), square_of(terms_), wide(1));
  }

  /// Applies the linear steps that have been put off.
  void catch_up() {
    if (b_.exponent != zero_exponent) set(std::exchange(a_, wide(1)), {}, std::exchange(b_, {}));
  }

  /// In the plane's own units.
  [[nodiscard]] Wide<double> coefficient(int j, int i) const {
    return normalised(terms_[j][i], exponent_ - (i + j) * unit_);
  }

 private:
  /// delta <- a delta + square + b d.
  void set(Wide<double> a, const Terms& square, Wide<double> b) {
    const Wide<double> by_square = a * normalised(terms_[0][1], exponent_);
    const Wide<double> by_offset =
        term(a, normalised(terms_[1][0], exponent_)) + Wide<double>{b.mantissa, b.exponent + unit_};
    const std::int32_t exponent = std::max(by_square.exponent, by_offset.exponent);
    const Complex<double> factor = narrowed(Wide<double>{a.mantissa, a.exponent + exponent_ - exponent});
    const auto square_factor = power_of_two<double>(std::min(2 * exponent_ - exponent, 100));
    for_each_term(
        [&](int j, int i) { terms_[j][i] = mul_add(factor, terms_[j][i], scaled(square[j][i], square_factor)); });
    terms_[1][0] = narrowed(Wide<double>{by_offset.mantissa, by_offset.exponent - exponent});
    exponent_ = exponent;
  }

  Terms terms_{};
  std::int32_t unit_;
  std::int32_t exponent_;
  Wide<double> a_ = wide(1);
  Wide<double> b_;
};

/// A minibrot within the copy of another has a series that converges too slowly for any view.
bool lies_apart(const Orbit& orbit, const Return& dip) {
  constexpr double log2_most_curvature = -5;
  // Without gaps, measuring would take nearly as long as the series does.
  if (dip.steps == dip.index) return true;
  const Period period = orbit.period_of(dip);
  return log2_abs(period.curvature) - 2 * log2_abs(period.by_z) < log2_most_curvature;
}

PeriodSeries series_for(const Orbit& orbit, const Return& dip, const std::stop_token& stop) {
  OrbitPoints::Reader points(orbit.points());
  Delta delta(-2 * dip.slope_exponent);
  Curvature curvature;
  Wide<double> lost_curvature;
  Wide<double> offsets = wide(1);  // The sum of 1 / |G|: what each step's d is worth at the start.
  orbit.for_each_step(dip.index, [&](Wide<double> z) {
    const Wide<double> added = curvature.step(z, twice(z));
    if (delta.is_linear_at(z)) lost_curvature = lost_curvature + added;
    offsets = offsets + Wide<double>{{1 / curvature.slope().mantissa.re, 0}, -curvature.slope().exponent};
    delta.step(z);
    throw_if_cancelled(stop);
  });
  delta.catch_up();
  PeriodSeries series{.by_z = delta.coefficient(0, 1),
                      .by_c = delta.coefficient(1, 0),
                      .period = static_cast<std::uint32_t>(dip.steps),
                      .bits = orbit.points().bits_up_to(dip.index) - 0.5 * std::log2(dip.steps)};
  const Wide<double> scale = modulus(series.by_z);
  series.curvature = narrowed(curvature.sum() / (scale * scale)).re;
  series.lost_curvature = narrowed(lost_curvature / (scale * scale)).re;
  series.offset_weight = narrowed(offsets * scale / modulus(series.by_c)).re;
  series.terms[0][0] = narrowed(series.by_z * points[dip.index]);
  for_each_term([&](int j, int i) {
    Wide<double> value = series.by_z * delta.coefficient(j, i);
    for (int k = 0; k < i + j; ++k) value = value / (series.by_z * (k < i ? series.by_z : series.by_c));
    series.terms[j][i] = narrowed(value);
  });
  return series;
}

}  // namespace

double PeriodSeries::error(int degree, double offset) const {
  std::array<double, top + 1> sizes{};
  for_each_term([&](int j, int i) {
    sizes[i + j] += std::sqrt(norm(terms[j][i])) * std::pow(period_radius, 2 * i) * std::pow(offset, j);
  });
  const double reach = period_radius * period_radius + offset_weight * offset;
  const double ratio = curvature * reach;
  if (!(ratio < 0.5)) return std::numeric_limits<double>::infinity();
  double sum = (reach * std::pow(ratio, top) + lost_curvature * reach * reach) / ((1 - ratio) * (1 - ratio));
  for (int k = degree + 1; k <= top; ++k) sum += sizes[k];
  return sum;
}

std::vector<PeriodSeries> find_period_series(const Orbit& orbit, double log2_most_size, std::int64_t iterations,
                                             const std::stop_token& stop) {
  if (!orbit.spec().formula.is_quadratic() || !orbit.spec().shortcuts.takes_whole_periods) return {};
  std::vector<Return> dips;
  const std::vector<Return>& returns = orbit.returns();
  for (auto dip = returns.rbegin(); dip != returns.rend() && dips.size() < most_cycles; ++dip) {
    if (dip->steps < shortest_period || -2.0 * dip->slope_exponent > log2_most_size) break;
    // The series of a long period is slow to find, and skips take few such periods as quickly.
    const bool is_repeated = dip->steps <= iterations / std::max<std::int64_t>(least_periods, dip->steps >> 12);
    if (is_repeated && dip->exponent + dip->slope_exponent <= log2_farthest && lies_apart(orbit, *dip))
      dips.push_back(*dip);
  }
  std::vector<PeriodSeries> cycles(dips.size());
  const bool is_worth_sharing = dips.size() > 1 && dips[1].steps > least_shared_period;
  share_out(dips.size(), is_worth_sharing ? 1 : most_cycles, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) cycles[i] = series_for(orbit, dips[i], stop);
  });
  return cycles;
}

}  // namespace escapade
