#include "render/reference/orbit/period_jump.h"

#include <algorithm>

#include "render/math/formula/curvature.h"

namespace escapade {
namespace {

constexpr std::size_t shortest_jumped_period = 128;
constexpr std::size_t longest_period = 1 << 20;
/// The series holds for |w|^2 up to this, in the minibrot's scaled plane.
constexpr double log2_reach = 9;
/// Each term must be this many bits below the last, which also keeps delta far below the first period's points.
constexpr double least_bits_per_term = 16;

/// What finding a series costs, in periods.
std::size_t cost_of(int degree) { return 2 * static_cast<std::size_t>((degree + 1) * (degree + 2)); }

double log2_curvature_of(const Orbit& orbit, std::size_t period) {
  OrbitPoints::Reader points(orbit.points());
  Curvature curvature;
  for (std::size_t i = 1; i < period; ++i) curvature.step(points[i], twice(points[i]));
  return log2_abs(curvature.sum());
}

/// terms <- terms^2 + c, up to the same degree.
void step(std::vector<FixedComplex>& terms, const FixedComplex& c, FixedComplex& sum, FixedComplex& product) {
  for (std::size_t degree = terms.size() - 1; degree > 0; --degree) {
    sum = terms[degree];
    sum.multiply(terms[0]);
    for (std::size_t low = 1; 2 * low < degree; ++low) {
      product = terms[low];
      product.multiply(terms[degree - low]);
      sum.add(product);
    }
    sum.add(sum);
    terms[degree] = sum;
    if (degree % 2 != 0) continue;
    product = terms[degree / 2];
    product.multiply(terms[degree / 2]);
    terms[degree].add(product);
  }
  terms[0].step(c);
}

}  // namespace

std::optional<PeriodJump> PeriodJump::find(const Orbit& orbit, const FixedComplex& c, const std::stop_token& stop) {
  if (!orbit.near_bailout().empty()) return std::nullopt;
  OrbitPoints::Reader points(orbit.points());
  const std::size_t last = orbit.points().size() - 1;
  for (const Orbit::Return& dip : orbit.returns()) {
    const std::size_t periods = last / dip.index;
    if (periods < 2 * cost_of(1) || dip.index > longest_period) break;
    const bool is_going_round = points[periods * dip.index].exponent + dip.slope_exponent <= 1;
    if (dip.index < shortest_jumped_period || dip.slope_exponent < least_bits_per_term || !is_going_round) continue;
    const double log2_curvature = log2_curvature_of(orbit, dip.index);
    const double log2_most_square = log2_reach - 2.0 * dip.slope_exponent;
    const double bits_per_term = -(log2_curvature + log2_most_square);
    if (bits_per_term < least_bits_per_term) continue;
    const double bits = static_cast<double>(c.bits()) + log2_most_square + 1;
    const int degree = std::max(static_cast<int>(std::ceil(bits / bits_per_term)), 1);
    if (periods >= 2 * cost_of(degree)) return PeriodJump(orbit, dip, log2_curvature, degree, c, stop);
  }
  return std::nullopt;
}

bool PeriodJump::holds(Wide<double> z, long bits) const {
  if (z.exponent + scale_exponent_ > -2) return false;
  // The terms that are left out come to a change of the next point by less than 2 |z|^2 (S |z|^2)^degree.
  const double log2_square = 2 * log2_abs(z);
  const auto degree = static_cast<double>(terms_.size() - 1);
  return 1 + log2_square + degree * (log2_curvature_ + log2_square) <= static_cast<double>(-bits);
}

PeriodJump::PeriodJump(const Orbit& orbit, const Orbit::Return& dip, double log2_curvature, int degree,
                       const FixedComplex& c, const std::stop_token& stop)
    : scale_exponent_(dip.slope_exponent - 3),
      log2_curvature_(log2_curvature),
      terms_(static_cast<std::size_t>(degree) + 1, FixedComplex(Point{}, c.bits())) {
  OrbitPoints::Reader points(orbit.points());
  points_.reserve(dip.index);
  for (std::size_t i = 0; i < dip.index; ++i) points_.push_back(points[i]);
  terms_[0] = c;
  terms_[1].add_power_of_two(-2L * scale_exponent_);
  FixedComplex sum = c;
  FixedComplex product = c;
  for (std::size_t i = 1; i < dip.index; ++i) {
    step(terms_, c, sum, product);
    throw_if_cancelled(stop);
  }
}

void PeriodJump::evaluate(FixedComplex& z) const {
  z.scale_up(scale_exponent_);
  FixedComplex square = z;
  square.multiply(z);
  z = terms_.back();
  for (std::size_t degree = terms_.size() - 1; degree-- > 0;) {
    z.multiply(square);
    z.add(terms_[degree]);
  }
}

}  // namespace escapade
