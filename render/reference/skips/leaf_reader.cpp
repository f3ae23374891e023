#include "render/reference/skips/leaf_reader.h"

#include <algorithm>

#include "render/platform/thread_pool.h"

namespace escapade {

TabledOrbits::TabledOrbits(const Orbit& of_zero, const Orbit* of_centre, const Patterns& traced)
    : critical(of_zero), centre(of_centre), patterns(traced), near_bailout(critical.near_bailout()) {
  if (centre == nullptr) return;
  for (const auto& [index, margin] : centre->near_bailout())
    near_bailout.push_back({critical.points().size() + index, margin});
}

std::size_t TabledOrbits::points() const {
  return critical.points().size() + (centre != nullptr ? centre->points().size() : 0);
}

std::vector<Depth> TabledOrbits::depths(const std::stop_token& stop) const {
  constexpr std::size_t part_points = 1 << 16;
  std::vector<Depth> depths(points());
  share_out(depths.size(), part_points, [&](std::size_t first, std::size_t end) {
    if (stop.stop_requested()) return;
    LeafReader reader(*this);
    for (std::size_t i = first; i < end; ++i) depths[i] = depth_of(reader.point(i).exponent);
  });
  throw_if_cancelled(stop);
  // These have a bound of their own, so each is a step by itself.
  for (const NearBailout& point : near_bailout) depths[point.index] = certain_dip;
  // A gap is a leaf by itself, and the period that it stands for ends where a leaf does.
  for (const Gap& gap : critical.gaps()) {
    for (const std::uint32_t dip : {gap.index - 1, gap.index + 1, gap.period_end})
      depths[dip] = std::max(depths[dip], certain_dip);
    depths[gap.index] = 0;
  }
  depths.front() = depths[critical.points().size() - 1] = depths.back() = barrier;
  return depths;
}

LeafReader::LeafReader(const TabledOrbits& orbits)
    : orbits_(orbits),
      spec_(orbits.critical.spec()),
      c_(complex_from<float>(orbits.critical.rounded_c())),
      critical_(orbits.critical.points()),
      centre_((orbits.centre != nullptr ? *orbits.centre : orbits.critical).points()),
      centre_first_(orbits.critical.points().size()) {
  for (const Orbit* orbit : {&orbits.critical, orbits.centre != nullptr ? orbits.centre : &orbits.critical}) {
    for (const OrbitPoints& part : orbit->margins()) margins_.emplace_back(part);
  }
}

Margins<double> LeafReader::margins(std::size_t index) {
  if (margins_.empty() || index + 1 == centre_first_ || index + 1 >= orbits_.points()) return {};
  const std::size_t first = index < centre_first_ ? 0 : 4;
  const std::size_t own = index < centre_first_ ? index : index - centre_first_;
  return {margins_[first][own], margins_[first + 1][own], margins_[first + 2][own], margins_[first + 3][own]};
}

Marks LeafReader::traced(Marks so_far, Wide<double> z) const {
  return orbits_.patterns.empty() ? so_far
                                  : marks_after_step(orbits_.patterns, spec_.formula, so_far, wide_from<float>(z), c_);
}

double LeafReader::clearance_at(std::uint32_t index, Wide<double> z) const {
  const bool bends = spec_.formula.is_plain_power();
  const auto found = std::ranges::lower_bound(orbits_.near_bailout, index, {}, &NearBailout::index);
  const bool is_near = found != orbits_.near_bailout.end() && found->index == index;
  if (!is_near && !bends) return unbounded;
  const Wide<double> margin = is_near ? found->margin : wide(norm(narrowed(z)) - squared(spec_.bailout));
  if (margin.mantissa.re >= 0) return -unbounded;
  return bound_within(log2_abs(margin) - log2_abs(wide(2 * spec_.bailout)), bends);
}

Span LeafReader::step_at(std::uint32_t index) {
  const Wide<double> z = point(index);
  Span step = step_from(spec_.formula, z, margins(index), clearance_at(index, z));
  step.traces = traced(orbits_.patterns.empty_traces(), z);
  return step;
}

Span LeafReader::open_span_of(const Leaf& leaf) {
  const std::uint32_t end = leaf.first + leaf.length;
  Span span;
  if (const Gap* const gap = leaf.length == 1 ? orbits_.critical.gap_at(leaf.first) : nullptr) {
    const Wide<double> dip = point(leaf.first - 1);
    span = shifted(orbits_.periods.at(gap->period_end), dip * dip);
    span.points = 1;
  } else if (spec_.formula.is_quadratic()) {
    QuadraticSteps steps(spec_.bailout);
    Marks traces = orbits_.patterns.empty_traces();
    for (std::uint32_t index = leaf.first; index < end; ++index) {
      const Wide<double> z = point(index);
      steps.add(narrowed(z));
      traces = traced(traces, z);
    }
    span = steps.span();
    span.traces = traces;
  } else {
    for (std::uint32_t index = leaf.first; index < end; ++index) span = join(orbits_.patterns, span, step_at(index));
  }
  return span;
}

Section LeafReader::section_of(const Leaf& leaf) {
  const Span open = open_span_of(leaf);
  return {open, leaf.ends_in_dip ? join(orbits_.patterns, open, step_at(leaf.first + leaf.length)) : open, leaf.rank};
}

}  // namespace escapade
