#include "render/reference/orbit/jump_finder.h"

#include <algorithm>
#include <ranges>

#include "render/reference/orbit/orbit.h"

namespace escapade {
namespace {

constexpr std::int64_t shortest_jumped_period = 64;
/// A jump is about as slow as this many steps for each of its terms.
constexpr std::int64_t steps_per_term = 8;
constexpr int most_jump_degree = 48;
/// Each term must be this many bits below the last, so that the period's Bend can be moved to wherever a jump starts.
constexpr double least_bits_per_term = 11;
/// A jump holds at least for this much more than the minibrot's own size, or the orbit's distance from it.
constexpr double least_octaves = 1.3;
/// It holds further out, at the price of this share of each term's bits, since an orbit that leaves goes round some
/// more times on its way.
constexpr double share_for_leaving = 0.25;

}  // namespace

Period JumpFinder::measured_up_to(const Orbit& orbit, std::uint32_t end) const {
  Period period;
  measure(orbit, end, period);
  return period;
}

void JumpFinder::measure(const Orbit& orbit, std::uint32_t end, Period& period) const {
  OrbitPoints::Reader points(orbit.points());
  auto gap = std::ranges::lower_bound(orbit.gaps(), period.end, {}, &Gap::index);
  for (; period.end < end; ++period.end) {
    Period next;
    if (gap != orbit.gaps().end() && gap->index == period.end) {
      next = std::ranges::find(candidates_, (gap++)->period_end, [](const Candidate& each) {
               return each.period.end;
             })->period;
    } else {
      const Wide<double> slope = twice(points[period.end]);
      next = {0, 2, slope, wide(1), {{1 / std::sqrt(norm(slope.mantissa)), 0}, -slope.exponent}};
    }
    period.peak = std::max(period.peak, period.by_z.exponent + next.peak);
    period.curvature = period.curvature + term(modulus(period.by_z), next.curvature);
    period.by_c = term(next.by_z, period.by_c) + next.by_c;
    period.by_z = period.by_z * next.by_z;
    period.steps += next.steps - 1;
  }
  period.peak = std::max(period.peak, period.by_z.exponent);
}

void JumpFinder::consider(const Orbit& orbit, std::size_t number, long bits) {
  const Return& dip = orbit.returns()[number];
  const bool has_grazed = !orbit.near_bailout().empty() && orbit.near_bailout().front().index < dip.index;
  if (dip.steps < shortest_jumped_period || dip.steps > INT32_MAX || has_grazed) return;
  // Measuring takes a while, and most returns fail on what is known of their curvature already.
  const Return& before = orbit.returns()[number - 1];
  const std::int32_t least_curvature = std::max(dip.slope_exponent - 2, before.slope_exponent - before.exponent - 3);
  if (-(least_curvature + 2 * std::max(dip.exponent, -dip.slope_exponent - 1)) < least_bits_per_term) return;

  measure(orbit, dip.index, measured_);
  const Wide<double> z = OrbitPoints::Reader(orbit.points())[dip.index];
  const double least_radius = std::max(log2_abs(z), -log2_abs(measured_.by_z)) + least_octaves;
  const double bits_per_term = -(log2_abs(measured_.curvature) + 2 * least_radius);
  if (bits_per_term < least_bits_per_term) return;
  const double radius = least_radius + share_for_leaving * (bits_per_term - least_bits_per_term) / 2;
  const int degree = PeriodJump::degree_for(measured_, radius, bits);
  if (degree > most_jump_degree || dip.steps < steps_per_term * degree) return;
  candidates_.push_back({measured_, z, radius, 2 + (degree + 1) / 2});
  widest_ = std::max(widest_, static_cast<std::int32_t>(std::ceil(radius)));
}

int JumpFinder::visits_ahead(const Candidate& candidate, const Orbit& orbit, const OrbitGoal& goal) {
  const Period& period = candidate.period;
  const std::int64_t most = std::min<std::int64_t>(candidate.cost, (goal.iterations - orbit.steps()) / period.steps);
  Wide<double> z = orbit.points().back();
  int visits = 1;
  for (; visits < most; ++visits) {
    z = term(period.by_z, z * z) + candidate.dip;
    // So near 0, the orbit is likely to have ended.
    const bool has_closed = z.exponent < candidate.dip.exponent - 30;
    if (has_closed || log2_abs(z) > candidate.log2_radius) break;
  }
  return visits;
}

void JumpFinder::transfer(Archive& archive) {
  std::size_t count = candidates_.size();
  archive(count, measured_, returns_seen_, widest_);
  archive.check();
  candidates_.resize(count);
  for (Candidate& each : candidates_) archive(each.period, each.dip, each.log2_radius, each.cost, each.visits);
}

const PeriodJump* JumpFinder::find(const Orbit& orbit, const OrbitGoal& goal, const FixedComplex& c,
                                   const std::stop_token& stop) {
  for (; returns_seen_ < orbit.returns().size(); ++returns_seen_)
    consider(orbit, returns_seen_, c.bits() - PeriodJump::spare_bits);
  const double log2_z = log2_abs(orbit.points().back());
  for (Candidate& candidate : candidates_ | std::views::reverse) {
    if (log2_z > candidate.log2_radius || orbit.steps() + candidate.period.steps > goal.iterations) continue;
    if (!candidate.jump && candidate.visits++ + visits_ahead(candidate, orbit, goal) >= candidate.cost) {
      std::vector<std::shared_ptr<const PeriodJump>> shorter;
      for (const Candidate& other : candidates_ | std::views::reverse) {
        if (other.jump && other.period.steps < candidate.period.steps) shorter.push_back(other.jump);
      }
      candidate.jump = std::make_shared<PeriodJump>(candidate.period, candidate.log2_radius, c, shorter, stop);
    }
    if (candidate.jump) return candidate.jump.get();
  }
  return nullptr;
}

}  // namespace escapade
