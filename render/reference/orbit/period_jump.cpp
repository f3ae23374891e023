#include "render/reference/orbit/period_jump.h"

#include <algorithm>
#include <complex>
#include <numbers>

#include "render/math/perturbation/gain.h"
#include "render/platform/thread_pool.h"
#include "render/platform/watcher.h"

namespace escapade {
namespace {

/// Each is far below the last, so later ones are lost in a double.
constexpr std::size_t most_slope_terms = 6;

/// Takes z1 to the end of the period, shedding digits as an Orbit does.
FixedComplex end_of_period(FixedComplex z, const FixedComplex& c, std::int64_t period,
                           std::span<const std::shared_ptr<const PeriodJump>> shorter, const std::stop_token& stop) {
  Gain gain;
  for (std::int64_t steps = 1; steps < period;) {
    const Wide<double> point = z.to_wide();
    gain.multiply(twice(point));
    const auto jump = std::ranges::find_if(
        shorter, [&](const auto& each) { return steps + each->period().steps <= period && each->holds(point); });
    if (jump != shorter.end()) {
      gain.multiply((*jump)->slope_at(point));
      (*jump)->take(z);
      steps += (*jump)->period().steps;
    } else {
      z.step(c, std::max(c.bits() - std::max(gain.exponent / 2, 0), FixedComplex::least_shed_bits));
      ++steps;
    }
    throw_if_cancelled(stop);
  }
  return z;
}

/// Takes the values at some nodes to the coefficients of the polynomial through them, by divided differences.
void interpolate(const std::vector<BigComplex>& nodes, std::vector<BigComplex>& values) {
  const std::size_t count = nodes.size();
  for (std::size_t order = 1; order < count; ++order) {
    for (std::size_t i = count - 1; i >= order; --i)
      (values[i] -= values[i - 1]) /= with_bits(nodes[i] - nodes[i - order], values[i].bits());
  }
  for (std::size_t order = count - 1; order-- > 0;) {
    for (std::size_t i = order; i + 1 < count; ++i) values[i] -= values[i + 1] * nodes[order];
  }
}

}  // namespace

int PeriodJump::degree_for(const Period& period, double log2_radius, long bits) {
  // With nodes on |z^2| = r, what the polynomial leaves out is worth less than 4 r (S r)^degree in z^2 + c.
  const double bits_per_term = -(log2_abs(period.curvature) + 2 * log2_radius);
  return std::max(static_cast<int>(std::ceil((static_cast<double>(bits) + 2 + 2 * log2_radius) / bits_per_term)), 1);
}

PeriodJump::PeriodJump(const Period& period, double log2_radius, const FixedComplex& c,
                       std::span<const std::shared_ptr<const PeriodJump>> shorter, const std::stop_token& stop)
    : period_(period), log2_radius_(log2_radius), scale_exponent_(static_cast<std::int32_t>(std::floor(-log2_radius))) {
  const int count = degree_for(period, log2_radius, c.bits() - spare_bits) + 1;
  const long bits = c.bits() + 64 + 4L * count;
  std::vector<BigComplex> nodes;
  for (int i = 0; i < count; ++i) {
    const std::complex<double> node =
        std::polar(std::exp2(2 * (log2_radius + scale_exponent_)), 2 * std::numbers::pi * i / count);
    // On a grid, so that their differences are exact.
    const auto on_grid = [](double part) { return std::round(part * 0x1p40) * 0x1p-40; };
    nodes.emplace_back(wide(on_grid(node.real()), on_grid(node.imag())), 64);
  }
  std::vector<BigComplex> values(nodes.size(), BigComplex(bits));
  const BigComplex big_c = with_bits(c.to_big(), bits);
  const auto run = [&](std::size_t i) {
    BigComplex square = nodes[i];
    square.shift(-2L * scale_exponent_);
    values[i].assign(end_of_period({big_c + square, c.bits()}, c, period.steps, shorter, stop).to_big());
  };
  // A thread takes about as long to start as this many steps of a few digits.
  constexpr double least_shared_work = 2000;
  const double work = static_cast<double>(period.steps) * (1 + static_cast<double>(c.bits()) / 300);
  share_out(nodes.size(), work < least_shared_work ? nodes.size() : 1, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) run(i);
  });
  interpolate(nodes, values);
  for (const BigComplex& value : values) terms_.emplace_back(value, c.bits());
  for (std::size_t i = 1; i < std::min(values.size(), most_slope_terms); ++i)
    slope_terms_.push_back(values[i].to_wide() *
                           normalised(Complex<double>{static_cast<double>(i), 0}, 2 * scale_exponent_));
}

Wide<double> PeriodJump::slope_at(Wide<double> z) const {
  z.exponent += scale_exponent_;
  const Wide<double> square = z * z;
  Wide<double> slope;
  for (std::size_t i = slope_terms_.size(); i-- > 0;) slope = term(slope, square) + slope_terms_[i];
  return slope;
}

void PeriodJump::take(FixedComplex& z) const {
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
