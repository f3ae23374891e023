#include "render/reference/skips/span.h"

#include <algorithm>

namespace escapade {
namespace {

using Term = Complex<double>;
using Cubic = Series<bend_degree>;

static_assert(bend_degree == 3);

/// z 2^exponent.
Term narrowed_by(Wide<double> z, std::int32_t exponent) {
  return narrowed(Wide<double>{z.mantissa, z.exponent + exponent});
}

Term inverse_of(Term z) { return scaled(conjugate(z), 1 / norm(z)); }

double share_for(std::int32_t exponent) { return power_of_two<double>(std::min(exponent, 300)); }

/// For a span whose P and Q are in the units of `from`.
void change_units(Span& span, SkipBound from) {
  const SkipBound to = span.bound();
  if (to.delta == from.delta && to.offset == from.offset) return;
  const double v_share = share_for(to.offset - from.offset);
  span.p = span.p.shrunk(share_for(to.delta - from.delta), v_share);
  double share = 1;
  for (int j = 1; j <= bend_degree; ++j) span.q[j] = scaled(span.q[j], share *= v_share);
}

/// Many steps can each add a little to a term, as they do in a gate. This lowers the bounds until no term of P is past
/// 1 at them.
void tighten(Span& span) {
  const SkipBound unit = span.bound();
  double sum = 0;
  for_each_power<bend_degree>([&](int i, int j) {
    const double size = norm(span.p.at(i, j));
    sum += size + (i == 0 ? norm(span.q[j]) : 0);
    if (i + j == 0 || !(size > 1.0 / 64)) return;
    const double log2_size = log2_abs(normalised(span.p.at(i, j)));
    if (j == 0) {
      span.delta_bound = std::min(span.delta_bound, unit.delta - log2_size / i);
    } else {
      span.offset_bound = std::min(span.offset_bound, unit.offset - log2_size / j);
    }
  });
  // A or B is 0, or so near it that the other terms cannot be told as shares of it.
  if (!(sum < 1e60)) {
    span.delta_bound = -unbounded;
    span.p = Cubic::one();
    span.q = {{{1, 0}}};
  }
  change_units(span, unit);
}

/// The terms of 1 + P that have u^i, as a series in v.
SeriesInV row_of(const Cubic& p, int i) {
  SeriesInV row{};
  for (int j = 0; i + j <= bend_degree; ++j) row[j] = p.at(i, j);
  return row;
}

/// series `step` + `row`, where `step` has no constant.
template <int degree>
Series<degree + 1> horner_step(const Series<degree>& series, const Cubic& step, const SeriesInV& row) {
  Series<degree + 1> result = product_of<degree + 1, 1>(series, step);
  for (int j = 0; j <= degree + 1; ++j) result.at(0, j) = result.at(0, j) + row[j];
  return result;
}

/// Fills in P and Q of `both`. After x, y's own u is U = U0 + alpha u (1 + P), where U0 comes from d alone. With
/// F(U) = U (1 + P) for y, what depends on delta is then F(U) - F(U0), which is (U - U0) times their divided
/// difference.
void join_bends(const Span& x, const Span& y, Span& both) {
  const SkipBound unit = both.bound();
  Span first = x;
  first.delta_bound = both.delta_bound;
  first.offset_bound = both.offset_bound;
  change_units(first, x.bound());
  Span second = y;
  second.offset_bound = both.offset_bound;
  change_units(second, y.bound());
  const Term alpha = narrowed_by(x.a, unit.delta - y.bound().delta);
  const Term beta = narrowed_by(x.b, unit.offset - y.bound().delta);

  SeriesInV by_offset{};
  Cubic entry;
  for (int j = 0; j < bend_degree; ++j) entry.at(0, j + 1) = by_offset[j + 1] = beta * first.q[j];
  for_each_power<bend_degree - 1>([&](int i, int j) { entry.at(i + 1, j) = alpha * first.p.at(i, j); });

  std::array<SeriesInV, bend_degree + 2> rows{};
  for (int i = bend_degree; i >= 0; --i) rows[i] = mul_add(by_offset, rows[i + 1], row_of(second.p, i));
  Series<0> top;
  top.at(0, 0) = rows[3][0];
  const Cubic difference = horner_step(horner_step(horner_step(top, entry, rows[2]), entry, rows[1]), entry, rows[0]);
  both.p = product_of<bend_degree>(first.p, difference);

  const Term inverse = inverse_of(both.b.mantissa);
  const Term first_share = narrowed_by(term(y.a, x.b), -both.b.exponent) * inverse;
  const Term second_share = narrowed_by(y.b, -both.b.exponent) * inverse;
  const SeriesInV through = mul_add(first.q, rows[0], {});
  for (int j = 1; j <= bend_degree; ++j) both.q[j] = mul_add(first_share, through[j], second_share * second.q[j]);
  tighten(both);
}

}  // namespace

SkipBound Span::bound() const {
  const auto whole = [](double log2) {
    // The offset makes truncating round down.
    return static_cast<std::int32_t>(std::clamp(log2, -unbounded, unbounded) + unbounded) + 2 * zero_exponent;
  };
  return {whole(delta_bound), whole(offset_bound)};
}

Bend Span::bend() const {
  const auto of = [this](int i, int j) { return complex_from<float>(p.at(i, j)); };
  return {of(1, 0),
          of(2, 0),
          of(3, 0),
          of(0, 1),
          of(0, 2),
          of(0, 3),
          of(1, 1),
          of(1, 2),
          of(2, 1),
          complex_from<float>(q[1]),
          complex_from<float>(q[2]),
          complex_from<float>(q[3])};
}

double bound_within(double log2_distance, bool bends) {
  return log2_distance + (bends ? margin_with_bend(least_tolerance_bits) - 2 : least_tolerance_bits - 4);
}

Span join(const Patterns& patterns, const Span& x, const Span& y) {
  if (x.length == 0 || y.length == 0) return x.length == 0 ? y : x;
  const Slope<Wide<double>> slope{y.a, y.reflects};
  const Slope<Wide<double>> slopes = joined({x.a, x.reflects}, slope);
  const double log2_b = x.b_im && !x.bends ? std::max(log2_abs(x.b), log2_abs(*x.b_im)) + 0.5 : log2_abs(x.b);
  Span both{
      slopes.factor,
      applied(slope, x.b) + y.b,
      std::min(x.delta_bound, y.delta_bound - log2_abs(x.a)),
      std::min({x.offset_bound, y.offset_bound, y.delta_bound - log2_b}),
      x.length + y.length,
      x.points + y.points,
      patterns.after(x.traces, y.traces, static_cast<std::uint32_t>(std::min<std::int64_t>(y.length, UINT32_MAX))),
      x.b_im && y.b_im ? std::optional(applied(slope, *x.b_im) + *y.b_im) : std::nullopt,
      slopes.reflects,
      x.bends};
  if (both.bends) join_bends(x, y, both);
  return both;
}

Span shifted(const Span& span, Wide<double> move) {
  const SkipBound unit = span.bound();
  const Term start = narrowed_by(move, -unit.delta);
  // Taylor's shift of F(u) = u (1 + P), whose rows are those of 1 + P, one further on.
  std::array<SeriesInV, bend_degree + 2> rows{};
  for (int i = 0; i <= bend_degree; ++i) rows[i + 1] = row_of(span.p, i);
  SeriesInV by_offset{};
  for (int pass = 0; pass <= bend_degree; ++pass) {
    for (int i = bend_degree; i >= std::max(pass, 1); --i) {
      for (int j = 0; j <= bend_degree; ++j) rows[i][j] = mul_add(start, rows[i + 1][j], rows[i][j]);
    }
    if (pass == 0) by_offset = rows[1];
  }
  Span result = span;
  const Term slope_inverse = inverse_of(rows[1][0]);
  result.a = span.a * normalised(rows[1][0]);
  for_each_power<bend_degree>([&](int i, int j) { result.p.at(i, j) = rows[i + 1][j] * slope_inverse; });

  // The move's own image depends on d too.
  const Term weight = narrowed_by(span.a * move / span.b, -unit.offset);
  for (int j = 0; j < bend_degree; ++j) result.q[j] = mul_add(weight, by_offset[j + 1], span.q[j]);
  result.b = span.b * normalised(result.q[0]);
  const Term inverse = inverse_of(result.q[0]);
  for (Term& each : result.q) each = each * inverse;
  return result;
}

Span step_from(const FoldedPower& formula, Wide<double> z, const Margins<double>& margins, double most_bound) {
  const auto slope = formula.slope(z, Term{margins.re.mantissa.re, margins.im.mantissa.re});
  // It holds while delta is small beside z, and crosses no fold.
  const auto clearance = [&formula](Fold fold, Wide<double> part, double log2_growth) {
    return formula.has(fold) ? bound_within(log2_abs(part) - log2_growth, false) : unbounded;
  };
  const double log2_slope = log2_abs(slope.factor);
  const int power = formula.degree();
  const double bound = std::min({most_bound, log2_abs(z) + 1 - std::log2(power - 1), clearance(fold_x, margins.x, 0),
                                 clearance(fold_y, margins.y, 0), clearance(fold_re, margins.re, log2_slope),
                                 clearance(fold_im, margins.im, log2_slope)});
  Span step{slope.factor, wide(1), bound, unbounded, 1, 1, {}, std::nullopt, slope.reflects, formula.is_plain_power()};
  if (!formula.is_quadratic()) step.b_im = wide(0, 1);
  if (!step.bends || z.exponent == zero_exponent) return step;
  // The binomial series.
  const Term ratio = narrowed_by({inverse_of(z.mantissa), -z.exponent}, step.bound().delta);
  for (int i = 1; i <= bend_degree; ++i)
    step.p.at(i, 0) = scaled(step.p.at(i - 1, 0) * ratio, std::max(power - i, 0) / (i + 1.0));
  return step;
}

Series<bend_degree + 1> QuadraticSteps::start() {
  Series<bend_degree + 1> delta;
  delta.at(1, 0) = {1, 0};
  return delta;
}

void QuadraticSteps::add(Term z) {
  const Term slope = scaled(z, 2.0);
  // A pixel must not cross the bailout circle unseen.
  const double room = std::min(norm(slope), squared(bailout_norm_ - norm(z)) * (64 / bailout_norm_));
  const double inverse = 1 / room;
  delta_reach_ = std::max(delta_reach_, norm(delta_.at(1, 0)) * inverse);
  offset_reach_ = std::max(offset_reach_, norm(delta_.at(0, 1)) * inverse);

  // delta (2 z + delta) + d, with each pair of terms taken once.
  constexpr int degree = bend_degree + 1;
  Series<degree> next;
  for_each_power<degree>([&](int i, int j) ESCAPADE_INLINED {
    if (i + j == 0) return;
    const Term own = delta_.at(i, j);
    next.at(i, j) = mul_add(slope, own, next.at(i, j));
    if (2 * (i + j) <= degree) next.at(2 * i, 2 * j) = mul_add(own, own, next.at(2 * i, 2 * j));
    for_each_power<degree - 1>([&](int k, int l) ESCAPADE_INLINED {
      if ((k > i || (k == i && l > j)) && i + j + k + l <= degree)
        next.at(i + k, j + l) = mul_add(scaled(own, 2.0), delta_.at(k, l), next.at(i + k, j + l));
    });
  });
  next.at(0, 1).re += 1;
  delta_ = next;
  ++length_;
}

Span QuadraticSteps::span() const {
  if (length_ == 0) return {};
  const auto bound = [](double reach) { return reach == 0 ? unbounded : -log2_abs(wide(reach)) / 2; };
  Span span{normalised(delta_.at(1, 0)),
            normalised(delta_.at(0, 1)),
            bound(delta_reach_),
            bound(offset_reach_),
            length_,
            length_};
  span.bends = true;
  const Term a_inverse = inverse_of(delta_.at(1, 0));
  const Term b_inverse = inverse_of(delta_.at(0, 1));
  for_each_power<bend_degree>([&](int i, int j) {
    if (i + j > 0) span.p.at(i, j) = delta_.at(i + 1, j) * a_inverse;
    if (i == 0 && j > 0) span.q[j] = delta_.at(0, j + 1) * b_inverse;
  });
  change_units(span, {0, 0});
  tighten(span);
  return span;
}

}  // namespace escapade
