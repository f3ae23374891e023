#include "render/reference/skip_builder.h"

#include <algorithm>
#include <future>
#include <limits>

#include "render/math/formula.h"

namespace escapade {
namespace {

constexpr double unbounded = -2.0 * zero_exponent;
/// Subtrees of at least this level may get a thread of their own.
constexpr int parallel_level = 11;

/// A run of steps, with the logarithms of the largest delta and d, each over the tolerance, for which it holds.
struct Span {
  Wide<double> a;
  Wide<double> b;
  double delta_bound = -unbounded;
  double offset_bound = unbounded;
  std::uint32_t length = 0;
};

Span join(const Span& x, const Span& y) {
  return {y.a * x.a, term(y.a, x.b) + y.b, std::min(x.delta_bound, y.delta_bound - log2_abs(x.a)),
          std::min({x.offset_bound, y.offset_bound, y.delta_bound - log2_abs(x.b)}), x.length + y.length};
}

std::int32_t whole_bound(double bound) {
  return static_cast<std::int32_t>(std::floor(std::clamp(bound, -unbounded, unbounded)));
}

template <class Real>
struct Builder {
  const Orbit& critical;
  const Orbit* centre;
  const std::vector<NearBailout>& near_bailout;  ///< Of both orbits, by their indices in the table.
  SkipTable<Real> table;
  Complex<Real>* points;
  std::int32_t* exponents;
  SkipBound* bounds;
  Skip<Real>* skips;
  std::uint32_t leaves;
  std::stop_token stop;

  [[nodiscard]] Wide<double> point(std::size_t index) const {
    return index <= table.critical_last ? critical.points()[index] : centre->points()[index - table.centre_first];
  }

  /// The bound on delta that keeps a pixel from crossing the bailout circle unseen within a skip.
  [[nodiscard]] double log2_clearance(std::uint32_t index) const {
    const auto found = std::ranges::lower_bound(near_bailout, index, {}, &NearBailout::index);
    if (found == near_bailout.end() || found->index != index) return unbounded;
    if (found->margin.mantissa.re >= 0) return -unbounded;
    return log2_abs(found->margin) - std::log2(critical.spec().bailout) + least_tolerance_bits - 4;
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

  [[nodiscard]] Wide<double> store_point(std::uint32_t index) const {
    const Wide<double> z = point(index);
    const std::int32_t stored = std::max(z.exponent, smallest_stored_exponent<Real>);
    points[index] = complex_from<Real>(scaled(z.mantissa, power_of_two<double>(stored)));
    exponents[index] = z.exponent - stored;
    return z;
  }

  [[nodiscard]] Span leaf_span(std::uint32_t leaf) const {
    const std::uint32_t first = 1 + (leaf << skip_shift);
    Span span;
    bool open = true;
    for (std::uint32_t index = first; index < first + (1U << skip_shift) && index <= table.last; ++index) {
      const Wide<double> z = store_point(index);
      open = open && !table.is_end(index);
      if (!open) continue;
      const Span step{Quadratic::derivative(z), wide(1),
                      std::min(Quadratic::log2_linear_radius(z), log2_clearance(index)), unbounded, 1};
      span = span.length == 0 ? step : join(span, step);
    }
    return span;
  }

  /// Stores every entry within the 2^level leaves from `leaf`, and returns the longest. No entry runs past the end
  /// of the orbit that it starts in.
  // NOLINTNEXTLINE(misc-no-recursion): it goes as deep as there are levels.
  Span subtree(std::uint32_t leaf, int level, unsigned threads) const {
    if (leaf >= leaves) return {};
    Span span;
    if (level == 0) {
      span = leaf_span(leaf);
    } else {
      if (level == parallel_level) throw_if_cancelled(stop);
      const std::uint32_t half = 1U << (level - 1);
      Span second;
      if (threads > 1 && level >= parallel_level && leaf + half < leaves) {
        auto other = std::async(std::launch::async, [&] { return subtree(leaf + half, level - 1, threads / 2); });
        span = subtree(leaf, level - 1, threads - threads / 2);
        second = other.get();
      } else {
        span = subtree(leaf, level - 1, threads);
        second = subtree(leaf + half, level - 1, threads);
      }
      if (span.length == half << skip_shift && second.length > 0) span = join(span, second);
    }
    const std::uint32_t entry = first_entry(leaf) + static_cast<std::uint32_t>(level);
    bounds[entry] = {whole_bound(span.delta_bound), whole_bound(span.offset_bound)};
    skips[entry] = {complex_from<Real>(span.a.mantissa), complex_from<Real>(span.b.mantissa), span.a.exponent,
                    span.b.exponent, span.length};
    return span;
  }
};

}  // namespace

PackedTable::PackedTable(Precision precision, const Orbit& critical, const Orbit* centre, MemoryBudget& budget,
                         const Watcher& watcher)
    : precision_(precision),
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
  const std::uint32_t leaves = ((last_ - 1) >> skip_shift) + 1;
  const std::size_t entries = first_entry(leaves);
  // Walkers read one point ahead.
  const std::size_t count = std::size_t{last_} + 2;
  points_at_ = entries * sizeof(Skip<Real>);
  grazes_at_ = points_at_ + count * sizeof(Complex<Real>);
  bounds_at_ = grazes_at_ + near_bailout.size() * sizeof(Graze<Real>);
  exponents_at_ = bounds_at_ + entries * sizeof(SkipBound);
  bytes_ = exponents_at_ + count * sizeof(std::int32_t);
  lease_ = budget.take(bytes_);
  block_ = std::make_unique_for_overwrite<std::byte[]>(bytes_);  // NOLINT(*-avoid-c-arrays)

  std::byte* const base = block_.get();
  const Builder<Real> builder{critical,
                              centre,
                              near_bailout,
                              view<Real>(base),
                              reinterpret_cast<Complex<Real>*>(base + points_at_),
                              reinterpret_cast<std::int32_t*>(base + exponents_at_),
                              reinterpret_cast<SkipBound*>(base + bounds_at_),
                              reinterpret_cast<Skip<Real>*>(base),
                              leaves,
                              watcher.stop};
  static_cast<void>(builder.store_point(0));
  builder.points[last_ + 1] = {};
  builder.exponents[last_ + 1] = 0;
  builder.subtree(0, skip_levels - 1, std::thread::hardware_concurrency());
  builder.store_grazes(reinterpret_cast<Graze<Real>*>(base + grazes_at_));
}

}  // namespace escapade
