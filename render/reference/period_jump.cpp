#include "render/reference/period_jump.h"

#include <algorithm>

#include "render/reference/cycle_series.h"

namespace escapade {
namespace {

constexpr std::size_t shortest_period = 128;
constexpr std::size_t longest_period = 1 << 20;
/// The series holds for |w|^2 up to this, in the minibrot's scaled plane.
constexpr double log2_reach = 9;
/// Each term must be this many bits below the last, which also keeps delta far below the first period's points.
constexpr double least_bits_per_term = 16;

/// What finding a series costs, in periods.
std::size_t cost_of(int degree) { return 2 * static_cast<std::size_t>((degree + 1) * (degree + 2)); }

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
    if (dip.index < shortest_period || dip.slope_exponent < least_bits_per_term || !is_going_round) continue;
    const double bits_per_term = -series_for(orbit, dip, stop).log2_ratio() - log2_reach;
    if (bits_per_term < least_bits_per_term) continue;
    const auto degree =
        static_cast<int>(std::ceil(static_cast<double>(c.bits() - 2L * dip.slope_exponent + 16) / bits_per_term));
    if (periods >= 2 * cost_of(degree)) return PeriodJump(orbit, dip, std::max(degree, 1), c, stop);
  }
  return std::nullopt;
}

PeriodJump::PeriodJump(const Orbit& orbit, const Orbit::Return& dip, int degree, const FixedComplex& c,
                       const std::stop_token& stop)
    : scale_exponent_(dip.slope_exponent - 3),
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
