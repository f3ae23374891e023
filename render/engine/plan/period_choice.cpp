#include "render/engine/plan/period_choice.h"

#include <algorithm>

#include "render/math/formula/quadratic.h"

namespace escapade {
namespace {

/// Errors stay this far below a pixel.
constexpr double period_spare_bits = 10;
constexpr int probe_periods = 4096;
/// Stripes and traps have forgotten the steps before this many.
constexpr std::uint32_t longest_trace = 128;

/// The orbit of 0 in the scaled plane, as far as the higher terms do not matter.
struct Probe {
  int periods = 0;
  bool leaves = false;
  double log2_slope = 0;  ///< By C, at the end.
  double log2_moves = 0;  ///< Of w1, that a change of C by 1 is worth.
};

Probe probe(Complex<double> c) {
  Complex<double> w = c;
  Complex<double> by_c{1, 0};
  double by_w = 1;
  double moves = 1;
  int periods = 1;
  for (; periods < probe_periods && norm(w) <= period_radius * period_radius && by_w < 1e30; ++periods) {
    by_c = mul_add(scaled(w, 2.0), by_c, {1, 0});
    by_w *= 2 * std::sqrt(norm(w));
    // An orbit that is attracted has no count to get wrong.
    if (by_w < 1e-12) return {probe_periods, false, 0, 0};
    moves += 1 / by_w;
    w = Quadratic::step(w, c);
  }
  return {periods, norm(w) > period_radius * period_radius, std::log2(norm(by_c)) / 2, std::log2(moves)};
}

/// The error that the map may have, or none if the view cannot use it.
std::optional<double> allowed_error(const PeriodSeries& series, const ReferenceNeed& need, Complex<double> centre_c) {
  const double series_bits = std::min(series.bits, need.precision == Precision::float64 ? 48.0 : 44.0);
  const Probe centre = probe(centre_c);
  const bool is_brief = centre.leaves && centre.periods < least_periods;
  if (need.set == SetKind::julia) {
    const double bits = std::max(30.0, centre.log2_moves + 16);
    return is_brief || bits > series_bits ? std::nullopt : std::optional(std::exp2(-bits));
  }
  const double log2_scale = log2_abs(series.by_z * series.by_c);
  const double log2_pixel = need.scale.log2_pixel + log2_scale;
  const bool is_float = need.precision == Precision::float32;
  const double log2_extent = std::log2(std::max(1.0, std::sqrt(norm(series.terms[0][0]))));
  const bool resolves = log2_pixel >= log2_extent + period_spare_bits - series_bits;
  // A pixel leaves the scaled plane in its own type, which must tell it from its neighbours there.
  const bool leaves_clearly =
      !centre.leaves || log2_pixel + centre.log2_slope >= period_spare_bits - (is_float ? 24 : series_bits);
  const bool holds_minibrot = need.scale.log2_radius + log2_scale > -2;
  if (!resolves || !leaves_clearly || (is_brief && !holds_minibrot)) return std::nullopt;
  return std::exp2(std::min(log2_pixel, -8.0) - period_spare_bits);
}

}  // namespace

PeriodMap<double> choose_period_map(const ReferenceNeed& need, const PowerReference& reference) {
  const bool is_julia = need.set == SetKind::julia;
  const Wide<double> offset = is_julia ? reference.c_offset(need) : need.centre.offset_from(reference.orbits().anchor);
  const bool follows_steps = !need.patterns.empty();
  for (const PeriodSeries& series : reference.period_series()) {
    if (std::int64_t{series.period} * least_periods > need.iterations ||
        (follows_steps && series.period < longest_trace))
      continue;
    const Wide<double> to_offset = series.by_z * series.by_c;
    const Complex<double> centre_offset = narrowed(offset * to_offset);
    const double radius = is_julia ? 0 : std::exp2(std::min(need.scale.log2_radius + log2_abs(to_offset), 60.0));
    // Pixels further out than the minibrot have no use for it.
    const double reach =
        std::min(1.1 * (std::sqrt(norm(centre_offset)) + radius), std::sqrt(norm(series.terms[0][0])) + period_radius);
    const std::optional<double> allowed = allowed_error(series, need, series.terms[0][0] + centre_offset);
    if (!allowed || !(series.error(most_period_degree, reach) <= *allowed)) continue;

    const std::int32_t log2_least_spread = need.precision == Precision::float32 ? -3 : -10;
    PeriodMap<double> cycle{
        .to_w = series.by_z,
        .from_w = wide(1) / series.by_z,
        .to_offset = to_offset,
        .by_c = wide_from<float>(series.by_c),
        .most_offset_norm = static_cast<float>(reach * reach),
        .least_spread = is_julia ? log2_least_spread - 2 * (series.by_z.exponent + 1) : 2 * zero_exponent,
        .degree = 1,
        .period = series.period};
    while (series.error(cycle.degree, reach) > *allowed) ++cycle.degree;
    for (std::size_t row = 0; row < series.terms.size(); ++row)
      std::ranges::copy(series.terms[row], cycle.rows[row].terms);
    return cycle;
  }
  return {};
}

}  // namespace escapade
