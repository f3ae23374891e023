#include "render/reference/skips/skip_builder.h"

#include <algorithm>
#include <limits>
#include <set>

#include "render/platform/thread_pool.h"
#include "render/reference/skips/leaf_reader.h"

namespace escapade {
namespace {

/// How many leaves a thread takes at a time.
std::size_t part_for(std::size_t leaves) { return std::clamp<std::size_t>(leaves / 256, 128, 4096); }

/// Fills in the orbits' periods. A longer one may have gaps of the shorter ones in it.
void join_periods(TabledOrbits& orbits, std::span<const Leaf> leaves, const std::stop_token& stop) {
  std::set<std::uint32_t> ends;
  for (const Gap& gap : orbits.critical.gaps()) ends.insert(gap.period_end);
  Span so_far;
  std::size_t next = 1;
  for (const std::uint32_t end : ends) {
    const auto last =
        static_cast<std::size_t>(std::ranges::upper_bound(leaves, end, {}, &Leaf::first) - leaves.begin()) - 1;
    const std::size_t part = part_for(last - next);
    std::vector<Span> parts((last - next + part - 1) / part);
    share_out(last - next, part, [&](std::size_t from, std::size_t to) {
      throw_if_cancelled(stop);
      LeafReader reader(orbits);
      Span& span = parts[from / part];
      for (std::size_t i = from; i < to; ++i)
        span = join(orbits.patterns, span, reader.section_of(leaves[next + i]).closed);
    });
    for (const Span& span : parts) so_far = join(orbits.patterns, so_far, span);
    orbits.periods[end] = join(orbits.patterns, so_far, LeafReader(orbits).section_of(leaves[last]).open);
    next = last;
  }
}

/// The skips of one leaf, in the making. They grow by one section at a time, up to a cut that ranks with their start.
struct Ladder {
  Section longest;
  std::uint16_t start_rank;
  std::uint32_t next_entry;
  std::uint32_t end_entry;

  [[nodiscard]] bool is_complete() const { return longest.end_rank >= start_rank; }
};

template <class Real>
struct Builder {
  const TabledOrbits& orbits;
  std::span<const Leaf> leaves;
  std::span<const std::uint32_t> first_entries;
  Complex<Real>* points;
  std::int32_t* exponents;
  SkipStart* starts;
  SkipBound* bounds;
  Skip<Real>* skips;
  Bend* bends;
  Marks* traces;
  Twist<Real>* twists;
  Margins<Real>* margins;
  Complex<Real>* powers;

  /// After all the points, some of which it replaces.
  void store_grazes_and_gaps(Graze<Real>* grazes) const {
    const Real not_a_number = real_from<Real>(std::numeric_limits<float>::quiet_NaN());
    // The test in double is good enough for all but the very nearest.
    const double log2_doubt = 2 * std::log2(orbits.critical.spec().bailout) - (std::is_same_v<Real, double> ? 36 : 0);
    std::int32_t count = 0;
    for (const auto& [index, margin] : orbits.near_bailout) {
      if (log2_abs(margin) > log2_doubt) continue;
      grazes[count] = {points[index], wide_from<Real>(margin)};
      points[index].re = not_a_number;
      exponents[index] = ++count;
    }
    for (const Gap& gap : orbits.critical.gaps()) {
      points[gap.index].re = not_a_number;
      exponents[gap.index] = gap_mark;
    }
  }

  void store_point(std::uint32_t index, Wide<double> z, std::uint32_t next_start) const {
    const std::int32_t stored = std::max(z.exponent, smallest_stored_exponent<Real>);
    points[index] = complex_from<Real>(scaled(z.mantissa, power_of_two<double>(stored)));
    exponents[index] = z.exponent - stored;
    starts[index] = SkipStart::none_for(next_start - index);
  }

  void store_points(const Leaf& leaf, LeafReader& reader) const {
    const std::uint32_t next_start = leaf.first + leaf.length + (leaf.ends_in_dip ? 1 : 0);
    const bool is_folded = orbits.critical.spec().formula.is_folded();
    for (std::uint32_t index = leaf.first; index < next_start; ++index) {
      store_point(index, reader.point(index), next_start);
      if (!is_folded) continue;
      const Margins<double> parts = reader.margins(index);
      margins[index] = {wide_from<Real>(parts.x), wide_from<Real>(parts.y), wide_from<Real>(parts.re),
                        wide_from<Real>(parts.im)};
      powers[index] = complex_from<Real>(Complex<double>{narrowed(parts.re).re, narrowed(parts.im).re});
    }
  }

  /// Its longest so far, if it has room.
  void store_skip(Ladder& ladder) const {
    const Span& span = ladder.longest.open;
    if (span.length == 0 || ladder.next_entry == ladder.end_entry) return;
    const std::uint32_t entry = ladder.next_entry++;
    const std::int32_t b_exponent = std::max(span.b.exponent, span.b_im.value_or(span.b).exponent);
    const auto mantissa_of = [b_exponent](Wide<double> b) {
      return complex_from<Real>(scaled(b.mantissa, power_of_two<double>(b.exponent - b_exponent)));
    };
    constexpr SkipBound never{2 * zero_exponent, 2 * zero_exponent};
    bounds[entry] = span.length <= UINT32_MAX ? span.bound() : never;
    skips[entry] = {complex_from<Real>(span.a.mantissa),     mantissa_of(span.b), span.a.exponent, b_exponent,
                    static_cast<std::uint32_t>(span.length), span.points};
    if (span.bends) bends[entry] = span.bend();
    if (!orbits.patterns.empty()) traces[entry] = span.traces;
    if (span.b_im) twists[entry] = {mantissa_of(*span.b_im), span.reflects};
  }

  /// Takes in as many as it can of the ladders that follow it, which have the nearest last, and then goes before them.
  void climb(Ladder& ladder, std::vector<Ladder>& following) const {
    Section& section = ladder.longest;
    while (!ladder.is_complete() && !following.empty() && following.back().is_complete()) {
      const Section& next = following.back().longest;
      section.open = join(orbits.patterns, section.closed, next.open);
      section.closed =
          next.closed.length == next.open.length ? section.open : join(orbits.patterns, section.closed, next.closed);
      section.end_rank = next.end_rank;
      following.pop_back();
      store_skip(ladder);
    }
    following.push_back(ladder);
  }

  /// Gives the ladders that no other in the part has taken in, last first. Some must go on into later parts.
  [[nodiscard]] std::vector<Ladder> build_part(std::size_t first, std::size_t end) const {
    LeafReader reader(orbits);
    std::vector<Ladder> following;
    for (std::size_t number = end; number-- > first;) {
      const Leaf& leaf = leaves[number];
      store_points(leaf, reader);
      Ladder ladder{reader.section_of(leaf), start_rank_of(leaves, number), first_entries[number],
                    first_entries[number + 1]};
      if (ladder.end_entry > ladder.next_entry)
        starts[leaf.first] = SkipStart::of(ladder.next_entry, ladder.end_entry - ladder.next_entry);
      store_skip(ladder);
      climb(ladder, following);
    }
    return following;
  }

  void build(const Watcher& watcher) const {
    const std::size_t part = part_for(leaves.size());
    std::vector<std::vector<Ladder>> left_over((leaves.size() + part - 1) / part);
    share_out(leaves.size(), part, [&](std::size_t first, std::size_t end) {
      throw_if_cancelled(watcher.stop);
      left_over[first / part] = build_part(first, end);
    });
    std::vector<Ladder> following;
    for (; !left_over.empty(); left_over.pop_back()) {
      for (Ladder& ladder : left_over.back()) climb(ladder, following);
    }
  }
};

}  // namespace

PackedTable::PackedTable(Precision precision, const Patterns& patterns, const Orbit& critical, const Orbit* centre,
                         MemoryBudget& budget, const Watcher& watcher)
    : precision_(precision),
      patterns_(patterns),
      has_bends_(critical.spec().formula.is_plain_power()),
      critical_last_(static_cast<std::uint32_t>(critical.points().size() - 1)),
      last_(critical_last_ + static_cast<std::uint32_t>(centre == nullptr ? 0 : centre->points().size())),
      longest_skip_(
          static_cast<std::uint32_t>(std::min<std::int64_t>(critical.steps() + last_ - critical_last_, UINT32_MAX))) {
  with_real(precision, [&]<class Real>(Real) { build<Real>(critical, centre, budget, watcher); });
}

template <class Real>
void PackedTable::build(const Orbit& critical, const Orbit* centre, MemoryBudget& budget, const Watcher& watcher) {
  TabledOrbits orbits(critical, centre, patterns_);
  const std::vector<Leaf> leaves = plan_leaves(orbits.depths(watcher.stop));
  const std::vector<std::uint32_t> first_entries = plan_entries(leaves, SkipStart::most_skips);
  const std::size_t entries = first_entries.back();
  if (entries >= SkipStart::most_entries) throw BudgetError("the reference orbit has too many dips");
  // Walkers read one point ahead.
  const std::size_t count = std::size_t{last_} + 2;
  const FoldedPower& formula = critical.spec().formula;
  const std::size_t folded_count = formula.is_folded() ? count : 0;
  bends_at_ = entries * sizeof(Skip<Real>);
  points_at_ = bends_at_ + (has_bends_ ? entries : 0) * sizeof(Bend);
  powers_at_ = points_at_ + count * sizeof(Complex<Real>);
  margins_at_ = powers_at_ + folded_count * sizeof(Complex<Real>);
  twists_at_ = margins_at_ + folded_count * sizeof(Margins<Real>);
  grazes_at_ = twists_at_ + (formula.is_quadratic() ? 0 : entries) * sizeof(Twist<Real>);
  traces_at_ = grazes_at_ + orbits.near_bailout.size() * sizeof(Graze<Real>);
  bounds_at_ = traces_at_ + (patterns_.empty() ? 0 : entries) * sizeof(Marks);
  exponents_at_ = bounds_at_ + entries * sizeof(SkipBound);
  starts_at_ = exponents_at_ + count * sizeof(std::int32_t);
  bytes_ = starts_at_ + count * sizeof(SkipStart);
  lease_ = budget.take(bytes_);
  block_.reset(static_cast<std::byte*>(allocate_aligned(bytes_)));

  join_periods(orbits, leaves, watcher.stop);
  std::byte* const base = block_.get();
  const Builder<Real> builder{.orbits = orbits,
                              .leaves = leaves,
                              .first_entries = first_entries,
                              .points = reinterpret_cast<Complex<Real>*>(base + points_at_),
                              .exponents = reinterpret_cast<std::int32_t*>(base + exponents_at_),
                              .starts = reinterpret_cast<SkipStart*>(base + starts_at_),
                              .bounds = reinterpret_cast<SkipBound*>(base + bounds_at_),
                              .skips = reinterpret_cast<Skip<Real>*>(base),
                              .bends = reinterpret_cast<Bend*>(base + bends_at_),
                              .traces = reinterpret_cast<Marks*>(base + traces_at_),
                              .twists = reinterpret_cast<Twist<Real>*>(base + twists_at_),
                              .margins = reinterpret_cast<Margins<Real>*>(base + margins_at_),
                              .powers = reinterpret_cast<Complex<Real>*>(base + powers_at_)};
  builder.store_point(last_ + 1, {}, last_ + 2);
  builder.build(watcher);
  builder.store_grazes_and_gaps(reinterpret_cast<Graze<Real>*>(base + grazes_at_));
}

}  // namespace escapade
