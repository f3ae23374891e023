#include "render/reference/orbit/orbit.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "render/math/formula/quadratic.h"

namespace escapade {
namespace {

/// Errors add up over the steps, and pixels reuse the orbit with other derivatives than its own.
constexpr double guard_bits = 48;
/// Of those, how many the bound on the sum of all errors must leave.
constexpr long least_guard_bits = 6;
/// The reference is held to a stricter test than the pixels, so that those beside it are decided before it ends.
constexpr std::int32_t attraction_margin = 16;

/// Within this share of the bailout's square, a float cannot be trusted with the test for escape.
constexpr double near_share = 0x1p-12;
/// A derivative that grows like the square of the step gains 4 bits when the steps are made four times as many.
constexpr std::int32_t most_stalled_growth = 5;

}  // namespace

Orbit::Orbit(OrbitSpec spec, MemoryBudget& budget)
    : spec_(std::move(spec)),
      bits_(static_cast<long>(guard_bits - spec_.log2_resolution)),
      rounded_c_(spec_.c.to_complex()),
      c_(spec_.c, bits_ + PeriodJump::spare_bits),
      z_(spec_.start, c_.bits()),
      points_(spec_.formula.is_quadratic() ? OrbitPoints(rounded_c_, spec_.shortcuts.plain_points) : OrbitPoints()),
      margins_(spec_.formula.is_folded() ? 4 : 0),
      derivative_(wide(1)) {
  if (spec_.kind != OrbitKind::centre) {
    points_.push_back({}, budget);
    ++steps_;
    record(Margins<double>{}, budget);
    z_ = c_;
  }
  record(rounded_z(), budget);
}

void Orbit::transfer(Archive& archive, MemoryBudget& budget) {
  points_.transfer(archive, budget);
  for (OrbitPoints& part : margins_) part.transfer(archive, budget);
  jumps_.transfer(archive);
  std::vector<double> digits = z_.digits();
  archive(digits, near_bailout_, returns_, gaps_, steps_, derivative_, jacobian_, growth_, growth_by_power_of_4_,
          worst_rounding_, gain_, peak_gain_, fate_, spec_.gain_floor, spec_.shortcuts.sheds_digits);
  archive.check();
  z_.set_digits(digits);
}

Wide<double> Orbit::rounded_z() const { return spec_.formula.is_folded() ? z_.to_wide_by_parts() : z_.to_wide(); }

void Orbit::record(const Margins<double>& margins, MemoryBudget& budget) {
  if (margins_.empty()) return;
  std::size_t i = 0;
  for (const Wide<double>& part : {margins.x, margins.y, margins.re, margins.im}) margins_[i++].push_back(part, budget);
}

void Orbit::set_gain_floor(std::int32_t floor) {
  if (floor < spec_.gain_floor && fate_ == Fate::attracted) fate_ = Fate::open;
  spec_.gain_floor = floor;
}

void Orbit::differentiate() {
  if (!spec_.formula.is_quadratic()) {
    jacobian_.advance(spec_.formula.slope(points_.back()),
                      spec_.kind == OrbitKind::mandelbrot ? SetKind::mandelbrot : SetKind::julia);
    derivative_ = jacobian_.least_growth();
    return;
  }
  const Wide<double> product = term(Quadratic::derivative(points_.back()), derivative_);
  derivative_ = spec_.kind == OrbitKind::mandelbrot ? product + wide_one<double>()
                                                    : normalised(product.mantissa, product.exponent);
}

void Orbit::record(Wide<double> z, MemoryBudget& budget) {
  points_.push_back(z, budget);
  ++steps_;
  if (returns_.empty() || z.exponent < returns_.back().exponent)
    returns_.push_back({steps_, static_cast<std::uint32_t>(points_.size() - 1), z.exponent, gain_.exponent / 2, 0});
  const bool is_quadratic = spec_.formula.is_quadratic();
  gain_.multiply(is_quadratic ? Quadratic::derivative(z) : spec_.formula.slope(z).factor);
  if (spec_.kind == OrbitKind::centre) gain_.exponent = std::min(gain_.exponent, 0);
  peak_gain_ = std::max(peak_gain_, gain_.exponent);
  growth_ = std::max(growth_, derivative_.exponent);
  while ((steps_ + 1) >> 2 * growth_by_power_of_4_.size() != 0) growth_by_power_of_4_.push_back(growth_);
  const double bailout_norm = spec_.bailout * spec_.bailout;
  const double margin = norm(narrowed(z)) - bailout_norm;
  if (std::abs(margin) < near_share * bailout_norm) {
    // Even if it is just outside, pixels beside it may not be, so the orbit goes on.
    const bool needs_digits = std::abs(margin) < near_share * bailout_norm / 2;
    near_bailout_.push_back({points_.size() - 1, needs_digits ? z_.norm_less(bailout_norm) : wide(margin)});
  } else if (margin > 0) {
    fate_ = Fate::escaped;
  } else if (has_contracted(gain_, spec_.gain_floor - attraction_margin, steps_ + 1)) {
    fate_ = Fate::attracted;
  }
  // Pixels take the last steps of a high power by themselves.
  if (!is_quadratic && norm(narrowed(z)) > spec_.formula.safe_norm()) fate_ = Fate::escaped;
}

bool Orbit::has_run_out(std::int64_t iterations) const {
  // One point past the limit, so that a pixel paused at the limit has not been sent back to 0.
  return fate_ != Fate::open || steps_ > iterations;
}

double Orbit::log2_end_distance(std::int64_t iterations) const {
  if (has_run_out(iterations)) return zero_exponent;
  // A contracting critical orbit goes on until it proves the attracting cycle, which the interior test needs.
  if (spec_.kind == OrbitKind::critical && gain_.exponent < 0) return -zero_exponent;
  return log2_abs(points_.back()) - log2_abs(derivative_);
}

bool Orbit::stalls_by(std::int64_t steps) const {
  const auto power = static_cast<std::size_t>(bit_length(steps) / 2);
  return power > 0 && power < growth_by_power_of_4_.size() &&
         growth_by_power_of_4_[power] - growth_by_power_of_4_[power - 1] <= most_stalled_growth;
}

bool Orbit::meets(const OrbitGoal& goal) const { return log2_end_distance(goal.iterations) < goal.log2_reach; }

long Orbit::step_bits() const {
  return spec_.shortcuts.sheds_digits
             ? std::max(bits_ - std::max(derivative_.exponent, 0), FixedComplex::least_shed_bits)
             : bits_;
}

bool Orbit::keeps_error_bound(long bits) {
  // An error grows with the product of the slopes. In a Julia set, that is the derivative itself. The derivative by c
  // is a sum of such products, and if they cancel, an early error is worth more than it was.
  if (spec_.kind != OrbitKind::mandelbrot || !spec_.shortcuts.sheds_digits) return true;
  const long slopes = gain_.exponent / 2;
  if (bits < bits_) worst_rounding_ = std::max(worst_rounding_, -bits - slopes);
  const long error = worst_rounding_ + slopes + bit_length(std::ssize(points_));
  return error + least_guard_bits <= std::max(derivative_.exponent, 0) + static_cast<long>(spec_.log2_resolution);
}

void Orbit::take(const PeriodJump& jump, MemoryBudget& budget) {
  const Period& period = jump.period();
  const Wide<double> dip = points_.back();
  gaps_.push_back({static_cast<std::uint32_t>(points_.size()), period.end});
  points_.push_back(normalised(rounded_c_) + term(dip, dip), budget);
  steps_ += period.steps - 1;
  peak_gain_ = std::max(peak_gain_, gain_.exponent + 2 * (period.peak + 1));
  growth_ = std::max(growth_, derivative_.exponent + period.peak);
  const Wide<double> slope = jump.slope_at(dip);
  gain_.multiply(slope);
  derivative_ = term(slope, derivative_) + (spec_.kind == OrbitKind::mandelbrot ? period.by_c : Wide<double>{});
  jump.take(z_);
}

const Gap* Orbit::gap_at(std::size_t index) const {
  const auto found = std::ranges::lower_bound(gaps_, index, {}, &Gap::index);
  return found != gaps_.end() && found->index == index ? &*found : nullptr;
}

// NOLINTNEXTLINE(misc-no-recursion): only as deep as minibrots are nested.
void Orbit::for_each_step(std::uint32_t end, const std::function<void(Wide<double>)>& visit) const {
  OrbitPoints::Reader points(points_);
  auto gap = gaps_.begin();
  for (std::uint32_t index = 1; index < end; ++index) {
    if (gap == gaps_.end() || gap->index != index) {
      visit(points[index]);
      continue;
    }
    // They are the first period's, perturbed.
    Wide<double> delta = points[index - 1] * points[index - 1];
    for_each_step((gap++)->period_end, [&](Wide<double> first) {
      const Wide<double> z = first + delta;
      visit(z);
      delta = term(first, delta) + term(z, delta);
    });
  }
}

void Orbit::extend(const OrbitGoal& goal, MemoryBudget& budget, const Watcher& watcher) {
  while (!iterate(goal, budget, watcher)) {
    OrbitSpec plain = spec_;
    plain.shortcuts.sheds_digits = false;
    *this = Orbit(std::move(plain), budget);
  }
}

bool Orbit::iterate(const OrbitGoal& goal, MemoryBudget& budget, const Watcher& watcher) {
  const bool looks_for_jumps =
      spec_.shortcuts.jumps_periods && spec_.formula.is_quadratic() && spec_.kind != OrbitKind::centre;
  const auto near_enough = static_cast<std::int32_t>(goal.log2_reach) + 3;
  const std::int64_t first_step = steps_;
  // A Julia view computes two orbits at once.
  const unsigned cores = ThreadPool::available_cores() / (spec_.kind == OrbitKind::mandelbrot ? 1 : 2);
  ThreadPool helpers(spec_.formula.is_quadratic() ? std::min(z_.useful_threads(), cores) : 1);
  const auto report_mask = static_cast<std::size_t>(z_.bits() > 12000 ? 7 : 255);
  while (!has_run_out(goal.iterations) &&
         (points_.back().exponent - derivative_.exponent > near_enough || !meets(goal))) {
    if (points_.size() >= goal.most_points) throw BudgetError("the reference orbit is too long");
    const PeriodJump* const jump = looks_for_jumps && jumps_.is_alert(points_.back(), returns_.size())
                                       ? jumps_.find(*this, goal, c_, watcher.stop)
                                       : nullptr;
    differentiate();
    const long bits = step_bits();
    if (!keeps_error_bound(bits)) return false;
    if (jump != nullptr) {
      take(*jump, budget);
    } else if (spec_.formula.is_quadratic()) {
      z_.step(c_, bits, helpers.size() > 1 ? &helpers : nullptr);
    } else {
      record(z_.step(spec_.formula, c_, bits), budget);
    }
    record(rounded_z(), budget);
    if (jump != nullptr || (points_.size() & report_mask) == 0) {
      const double by_count =
          static_cast<double>(steps_ - first_step) / static_cast<double>(goal.iterations + 2 - first_step);
      const double by_growth = std::min(1.0, growth_ / std::max(1.0, -goal.log2_reach));
      // Steps get cheaper as digits are shed, and an orbit that ends at a dip needs only half the growth.
      watcher.report(std::max(by_count, 1 - squared(1 - by_growth)));
      if (goal.milestone == nullptr) continue;
      goal.milestone->of_limit = by_count;
      goal.milestone->octaves = growth_;
    }
  }
  return true;
}

std::int32_t Orbit::julia_gain_floor() const {
  // An escaping pixel can pass 0 no closer than the basin's edge, and what it loses there is at most what the
  // critical orbit gains on its way round.
  return fate_ == Fate::attracted ? interior_floor - peak_gain_ : no_interior;
}

}  // namespace escapade
