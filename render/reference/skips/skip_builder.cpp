#include "render/reference/skips/skip_builder.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "render/math/formula/quadratic.h"
#include "render/platform/thread_pool.h"
#include "render/reference/skips/skip_plan.h"

namespace escapade {
namespace {

constexpr double unbounded = -2.0 * zero_exponent;
/// Threads share out the leaves of one batch in parts.
constexpr std::size_t batch_leaves = 1 << 17;
constexpr std::size_t part_leaves = 1 << 11;
constexpr std::size_t part_points = 1 << 15;

/// A run of steps, with the logarithms of the largest delta and d, each over the tolerance, for which it holds.
struct Span {
  Wide<double> a = wide_one<double>();
  Wide<double> b;
  double delta_bound = unbounded;
  double offset_bound = unbounded;
  std::uint32_t length = 0;
  Marks traces{};
  /// Only for formulas other than z^2: see Twist.
  std::optional<Wide<double>> b_im;
  bool reflects = false;
};

Span join(const Patterns& patterns, const Span& x, const Span& y) {
  if (x.length == 0 || y.length == 0) return x.length == 0 ? y : x;
  const Slope<Wide<double>> slope{y.a, y.reflects};
  const Slope<Wide<double>> both = joined({x.a, x.reflects}, slope);
  const double log2_b = x.b_im ? std::max(log2_abs(x.b), log2_abs(*x.b_im)) + 0.5 : log2_abs(x.b);
  return {both.factor,
          applied(slope, x.b) + y.b,
          std::min(x.delta_bound, y.delta_bound - log2_abs(x.a)),
          std::min({x.offset_bound, y.offset_bound, y.delta_bound - log2_b}),
          x.length + y.length,
          patterns.after(x.traces, y.traces, y.length),
          x.b_im && y.b_im ? std::optional(applied(slope, *x.b_im) + *y.b_im) : std::nullopt,
          both.reflects};
}

/// A bound on delta that needs no tolerance, as one that has it.
double without_tolerance(double log2_distance) { return log2_distance + least_tolerance_bits - 4; }

/// One step of a formula other than z^2. It holds while delta is small beside z, and crosses no fold.
Span general_step(const FoldedPower& formula, Wide<double> z, const Margins<double>& margins) {
  const auto slope = formula.slope(z, Complex<double>{margins.re.mantissa.re, margins.im.mantissa.re});
  const auto clearance = [&formula](Fold fold, Wide<double> part, double log2_growth) {
    return formula.has(fold) ? without_tolerance(log2_abs(part) - log2_growth) : unbounded;
  };
  const double log2_slope = log2_abs(slope.factor);
  const double bound = std::min({log2_abs(z) + 1 - std::log2(formula.degree() - 1), clearance(fold_x, margins.x, 0),
                                 clearance(fold_y, margins.y, 0), clearance(fold_re, margins.re, log2_slope),
                                 clearance(fold_im, margins.im, log2_slope)});
  return {slope.factor, wide(1), bound, unbounded, 1, {}, wide(0, 1), slope.reflects};
}

std::int32_t whole_bound(double bound) {
  return static_cast<std::int32_t>(std::floor(std::clamp(bound, -unbounded, unbounded)));
}

/// A section of the orbit that ends at a cut. A skip stops short of the dip there, unless it goes on past it.
struct Section {
  Span open;
  Span closed;  ///< With the dip.
  std::uint16_t end_rank = 0;
};

/// The points of both orbits, by their indices in the table. Each thread needs its own.
class Points {
 public:
  Points(const Orbit& critical, const Orbit* centre)
      : critical_(critical.points()),
        centre_((centre != nullptr ? *centre : critical).points()),
        centre_first_(critical.points().size()),
        end_(centre_first_ + (centre != nullptr ? centre->points().size() : 0)) {
    for (const OrbitPoints& part : critical.margins()) margins_.emplace_back(part);
    for (const OrbitPoints& part : (centre != nullptr ? *centre : critical).margins()) margins_.emplace_back(part);
  }

  /// All 0 where there are none.
  Margins<double> margins(std::size_t index) {
    if (margins_.empty() || index + 1 == centre_first_ || index + 1 >= end_) return {};
    const std::size_t first = index < centre_first_ ? 0 : 4;
    const std::size_t own = index < centre_first_ ? index : index - centre_first_;
    return {margins_[first][own], margins_[first + 1][own], margins_[first + 2][own], margins_[first + 3][own]};
  }

  Wide<double> operator[](std::size_t index) {
    return index < centre_first_ ? critical_[index] : centre_[index - centre_first_];
  }

 private:
  OrbitPoints::Reader critical_;
  OrbitPoints::Reader centre_;
  std::vector<OrbitPoints::Reader> margins_;
  std::size_t centre_first_;
  std::size_t end_;
};

std::vector<Depth> depths_of(const Orbit& critical, const Orbit* centre, std::span<const NearBailout> near_bailout,
                             const std::stop_token& stop) {
  std::vector<Depth> depths(critical.points().size() + (centre != nullptr ? centre->points().size() : 0));
  share_out(depths.size(), part_points, [&](std::size_t first, std::size_t end) {
    if (stop.stop_requested()) return;
    Points points(critical, centre);
    for (std::size_t i = first; i < end; ++i) depths[i] = depth_of(points[i].exponent);
  });
  throw_if_cancelled(stop);
  // These have a bound of their own, so each is a step by itself.
  for (const NearBailout& point : near_bailout) depths[point.index] = certain_dip;
  depths.front() = depths[critical.points().size() - 1] = depths.back() = barrier;
  return depths;
}

template <class Real>
struct Builder {
  const Patterns& patterns;
  const Orbit& critical;
  const Orbit* centre;
  std::span<const NearBailout> near_bailout;  ///< Of both orbits, by their indices in the table.
  std::span<const Leaf> leaves;
  Complex<Real>* points;
  std::int32_t* exponents;
  SkipStart* starts;
  SkipBound* bounds;
  Skip<Real>* skips;
  Marks* traces;
  Twist<Real>* twists;
  Margins<Real>* margins;
  Complex<Real>* powers;
  std::uint32_t entries = 0;
  /// The longest sections that follow the leaves still to be joined, nearest last.
  std::vector<Section> following;

  Complex<float> c = complex_from<float>(critical.spec().c.to_complex());

  /// Takes in one more point.
  [[nodiscard]] Marks traced(Marks so_far, Wide<double> z) const {
    return patterns.empty() ? so_far
                            : marks_after_step(patterns, critical.spec().formula, so_far, wide_from<float>(z), c);
  }

  /// The bound on delta that keeps a pixel from crossing the bailout circle unseen within a skip.
  [[nodiscard]] double log2_clearance(std::uint32_t index) const {
    const auto found = std::ranges::lower_bound(near_bailout, index, {}, &NearBailout::index);
    if (found == near_bailout.end() || found->index != index) return unbounded;
    if (found->margin.mantissa.re >= 0) return -unbounded;
    return without_tolerance(log2_abs(found->margin) - std::log2(critical.spec().bailout));
  }

  /// After all the points, some of which it replaces.
  void store_grazes(Graze<Real>* grazes) const {
    // The test in double is good enough for all but the very nearest.
    const double log2_doubt = 2 * std::log2(critical.spec().bailout) - (std::is_same_v<Real, double> ? 36 : 0);
    std::int32_t count = 0;
    for (const auto& [index, margin] : near_bailout) {
      if (log2_abs(margin) > log2_doubt) continue;
      grazes[count] = {points[index], wide_from<Real>(margin)};
      points[index].re = real_from<Real>(std::numeric_limits<float>::quiet_NaN());
      exponents[index] = ++count;
    }
  }

  void store_point(std::uint32_t index, Wide<double> z, std::uint32_t next_start) const {
    const std::int32_t stored = std::max(z.exponent, smallest_stored_exponent<Real>);
    points[index] = complex_from<Real>(scaled(z.mantissa, power_of_two<double>(stored)));
    exponents[index] = z.exponent - stored;
    starts[index] = SkipStart::none_for(next_start - index);
  }

  [[nodiscard]] Section general_section_of(const Leaf& leaf, Points& source) const {
    const FoldedPower& formula = critical.spec().formula;
    const std::uint32_t next_start = leaf.first + leaf.length + (leaf.ends_in_dip ? 1 : 0);
    Section section{.end_rank = leaf.rank};
    for (std::uint32_t index = leaf.first; index < next_start; ++index) {
      const Wide<double> z = source[index];
      const Margins<double> parts = source.margins(index);
      store_point(index, z, next_start);
      if (formula.is_folded()) {
        margins[index] = {wide_from<Real>(parts.x), wide_from<Real>(parts.y), wide_from<Real>(parts.re),
                          wide_from<Real>(parts.im)};
        powers[index] = complex_from<Real>(Complex<double>{narrowed(parts.re).re, narrowed(parts.im).re});
      }
      Span step = general_step(formula, z, parts);
      step.delta_bound = std::min(step.delta_bound, log2_clearance(index));
      step.traces = traced(patterns.empty_traces(), z);
      section.closed = join(patterns, section.closed, step);
      if (index < leaf.first + leaf.length) section.open = section.closed;
    }
    return section;
  }

  void store_skip(const Span& span, std::uint32_t entry) const {
    const std::int32_t b_exponent = std::max(span.b.exponent, span.b_im.value_or(span.b).exponent);
    const auto mantissa_of = [b_exponent](Wide<double> b) {
      return complex_from<Real>(scaled(b.mantissa, power_of_two<double>(b.exponent - b_exponent)));
    };
    bounds[entry] = {whole_bound(span.delta_bound), whole_bound(span.offset_bound)};
    skips[entry] = {
        complex_from<Real>(span.a.mantissa), mantissa_of(span.b), span.a.exponent, b_exponent, span.length, 0};
    if (!patterns.empty()) traces[entry] = span.traces;
    if (span.b_im) twists[entry] = {mantissa_of(*span.b_im), span.reflects};
  }

  /// Stores the leaf's points on the way.
  [[nodiscard]] Section section_of(const Leaf& leaf, Points& source) const {
    if (!critical.spec().formula.is_quadratic()) return general_section_of(leaf, source);
    const std::uint32_t dip = leaf.first + leaf.length;
    const std::uint32_t next_start = dip + (leaf.ends_in_dip ? 1 : 0);
    Complex<double> a{1, 0};
    Complex<double> b{};
    // The squares of how far delta and d have grown towards the size of a point.
    double delta_reach = 0;
    double offset_reach = 0;
    Marks so_far = patterns.empty_traces();
    Section section{.end_rank = leaf.rank};
    for (std::uint32_t index = leaf.first; index < dip; ++index) {
      const Wide<double> z = source[index];
      store_point(index, z, next_start);
      const Complex<double> slope = narrowed(Quadratic::derivative(z));
      const double inverse = 1 / norm(slope);
      delta_reach = std::max(delta_reach, norm(a) * inverse);
      offset_reach = std::max(offset_reach, norm(b) * inverse);
      a = slope * a;
      b = mul_add(slope, b, {1, 0});
      so_far = traced(so_far, z);
    }
    const auto bound = [](double reach) { return reach == 0 ? unbounded : -log2_abs(wide(reach)) / 2; };
    section.open = {normalised(a), normalised(b), bound(delta_reach), bound(offset_reach), leaf.length, so_far};
    section.closed = section.open;
    if (leaf.ends_in_dip) {
      const Wide<double> z = source[dip];
      store_point(dip, z, next_start);
      const Span step{Quadratic::derivative(z),
                      wide(1),
                      std::min(log2_abs(Quadratic::derivative(z)), log2_clearance(dip)),
                      unbounded,
                      1,
                      traced(patterns.empty_traces(), z)};
      section.closed = join(patterns, section.open, step);
    }
    return section;
  }

  /// Stores the skips that start at a leaf. Later leaves come first.
  void store_skips(std::size_t number, Section section) {
    const std::uint16_t start_rank = number == 0 ? barrier_rank : leaves[number - 1].rank;
    const std::uint32_t first = entries;
    for (;;) {
      const Span& span = section.open;
      if (span.length > 0 && entries - first < SkipStart::most_skips) store_skip(span, entries++);
      if (section.end_rank >= start_rank) break;
      const Section& next = following.back();
      const Span open = join(patterns, section.closed, next.open);
      section = {open, next.closed.length == next.open.length ? open : join(patterns, section.closed, next.closed),
                 next.end_rank};
      following.pop_back();
    }
    following.push_back(section);
    if (entries > first) starts[leaves[number].first] = SkipStart::of(first, entries - first);
  }

  void build(const std::stop_token& stop) {
    std::vector<Section> batch(std::min(leaves.size(), batch_leaves));
    for (std::size_t end = leaves.size(); end > 0;) {
      throw_if_cancelled(stop);
      const std::size_t first = end - std::min(end, batch.size());
      share_out(end - first, part_leaves, [&](std::size_t from, std::size_t to) {
        Points source(critical, centre);
        for (std::size_t i = from; i < to; ++i) batch[i] = section_of(leaves[first + i], source);
      });
      for (; end > first; --end) store_skips(end - 1, batch[end - 1 - first]);
    }
  }
};

}  // namespace

PackedTable::PackedTable(Precision precision, const Patterns& patterns, const Orbit& critical, const Orbit* centre,
                         MemoryBudget& budget, const Watcher& watcher)
    : precision_(precision),
      patterns_(patterns),
      critical_last_(static_cast<std::uint32_t>(critical.points().size() - 1)),
      last_(critical_last_ + static_cast<std::uint32_t>(centre == nullptr ? 0 : centre->points().size())) {
  with_real(precision, [&]<class Real>(Real) { build<Real>(critical, centre, budget, watcher); });
}

template <class Real>
void PackedTable::build(const Orbit& critical, const Orbit* centre, MemoryBudget& budget, const Watcher& watcher) {
  std::vector<NearBailout> near_bailout = critical.near_bailout();
  if (centre != nullptr) {
    for (const auto& [index, margin] : centre->near_bailout())
      near_bailout.push_back({critical_last_ + 1 + index, margin});
  }
  const std::vector<Leaf> leaves = plan_leaves(depths_of(critical, centre, near_bailout, watcher.stop));
  // One for each leaf, and one for each join.
  const std::size_t entries = 2 * leaves.size();
  if (entries >= SkipStart::most_entries) throw BudgetError("the reference orbit has too many dips");
  // Walkers read one point ahead.
  const std::size_t count = std::size_t{last_} + 2;
  points_at_ = entries * sizeof(Skip<Real>);
  const FoldedPower& formula = critical.spec().formula;
  const std::size_t folded_count = formula.is_folded() ? count : 0;
  powers_at_ = points_at_ + count * sizeof(Complex<Real>);
  margins_at_ = powers_at_ + folded_count * sizeof(Complex<Real>);
  twists_at_ = margins_at_ + folded_count * sizeof(Margins<Real>);
  grazes_at_ = twists_at_ + (formula.is_quadratic() ? 0 : entries) * sizeof(Twist<Real>);
  traces_at_ = grazes_at_ + near_bailout.size() * sizeof(Graze<Real>);
  bounds_at_ = traces_at_ + (patterns_.empty() ? 0 : entries) * sizeof(Marks);
  exponents_at_ = bounds_at_ + entries * sizeof(SkipBound);
  starts_at_ = exponents_at_ + count * sizeof(std::int32_t);
  bytes_ = starts_at_ + count * sizeof(SkipStart);
  lease_ = budget.take(bytes_);
  block_.reset(static_cast<std::byte*>(allocate_aligned(bytes_)));

  std::byte* const base = block_.get();
  Builder<Real> builder{.patterns = patterns_,
                        .critical = critical,
                        .centre = centre,
                        .near_bailout = near_bailout,
                        .leaves = leaves,
                        .points = reinterpret_cast<Complex<Real>*>(base + points_at_),
                        .exponents = reinterpret_cast<std::int32_t*>(base + exponents_at_),
                        .starts = reinterpret_cast<SkipStart*>(base + starts_at_),
                        .bounds = reinterpret_cast<SkipBound*>(base + bounds_at_),
                        .skips = reinterpret_cast<Skip<Real>*>(base),
                        .traces = reinterpret_cast<Marks*>(base + traces_at_),
                        .twists = reinterpret_cast<Twist<Real>*>(base + twists_at_),
                        .margins = reinterpret_cast<Margins<Real>*>(base + margins_at_),
                        .powers = reinterpret_cast<Complex<Real>*>(base + powers_at_)};
  builder.store_point(last_ + 1, {}, last_ + 2);
  builder.build(watcher.stop);
  builder.store_grazes(reinterpret_cast<Graze<Real>*>(base + grazes_at_));
}

}  // namespace escapade
