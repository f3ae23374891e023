#include "render/scene/formula/differences.h"

namespace escapade {
namespace {

constexpr int most_newton_moves = 60;

Differences::Inputs moved(Differences::Inputs at, Op op, const BigComplex& move) {
  BigComplex& input = op == Op::z ? at.z : op == Op::zprev ? at.prev : at.c;
  input = move + input;
  return at;
}

}  // namespace

// A second difference loses twice the bits.
Differences::Differences(const TypedFormula& formula, int phase, long bits)
    : formula_(formula), phase_(phase), bits_(bits), step_(formula.big_step(phase, 3 * bits)) {}

BigComplex Differences::small_move(Complex<double> direction) const {
  return {normalised(direction, static_cast<std::int32_t>(-bits_)), step_.bits()};
}

std::optional<BigComplex> Differences::value(const Inputs& at, const BigStep::Nudge* nudge) {
  return step_.take(at.z, at.prev, at.c, nudge) ? std::optional(step_.result()) : std::nullopt;
}

std::optional<BigComplex> Differences::rate(const std::optional<BigComplex>& from,
                                            const std::optional<BigComplex>& to) const {
  if (!from || !to) return std::nullopt;
  BigComplex change = *to - *from;
  change.shift(bits_);
  return change;
}

std::optional<BigComplex> Differences::slope(const Inputs& at, Op op, Complex<double> direction) {
  return rate(value(at), value(moved(at, op, small_move(direction))));
}

std::optional<BigComplex> Differences::slope_by_node(const Inputs& at, int node, Complex<double> direction) {
  const BigComplex move = small_move(direction);
  const BigStep::Nudge nudge{node, move};
  return rate(value(at), value(at, &nudge));
}

std::optional<std::vector<Wide<double>>> Differences::series(const Inputs& at, int terms) const {
  // Forward differences, over a spacing so small that each errs by less than the rounding of z.
  BigStep step = formula_.big_step(phase_, (terms + 1) * bits_);
  std::vector<BigComplex> values;
  for (int k = 0; k < terms; ++k) {
    if (!step.take(small_move({1.0 * k, 0}) + at.z, at.prev, at.c)) return std::nullopt;
    values.push_back(step.result());
  }
  std::vector<Wide<double>> coefficients;
  double factorial = 1;
  for (int k = 0; k < terms; factorial *= ++k) {
    coefficients.push_back(shifted(values[0].to_wide(), static_cast<std::int32_t>(k * bits_)) / wide(factorial));
    for (int i = 0; i + k + 1 < terms; ++i) values[i] = values[i + 1] - values[i];
  }
  return coefficients;
}

template <class Function>
std::optional<BigComplex> Differences::newton_move(const Inputs& at, const BigComplex& here, const BigComplex& miss,
                                                   const Function& function) {
  const auto by = [&](Complex<double> way) { return rate(here, function(moved(at, Op::z, small_move(way)))); };
  const std::optional<BigComplex> by_re = by({1, 0});
  if (!by_re) return std::nullopt;
  const std::optional<BigComplex> by_im =
      formula_.graph(phase_).is_holomorphic() ? *by_re * BigComplex(wide(0, 1), 8) : by({0, 1});
  if (!by_im) return std::nullopt;
  BigComplex move = solved(*by_re, *by_im, miss);
  move.negate();
  return move.is_below(infinite_exponent) ? std::optional(move) : std::nullopt;
}

std::optional<BigComplex> Differences::critical_point(Inputs at, double reach) {
  const BigComplex start = at.z;
  const auto derivative = [this](const Inputs& where) { return slope(where, Op::z, {1, 0}); };
  at.z = with_bits(start, step_.bits());
  Wide<double> last;
  double multiplicity = 1;
  for (int moves = 0; moves < most_newton_moves; ++moves) {
    const std::optional<BigComplex> here = derivative(at);
    const std::optional<BigComplex> move = here ? newton_move(at, *here, *here, derivative) : std::nullopt;
    if (!move) break;
    const Wide<double> rough = move->to_wide();
    if (rough.exponent < 16 - bits_) break;
    if (moves > 0) {
      // At a root of multiplicity m, each plain move is 1 - 1 / m of the last.
      const double ratio = narrowed(rough / last).re;
      if (multiplicity > 1 && !is_smaller(rough, last)) break;
      const double guess = 1 / (1 - std::min(ratio, 0.95));
      if (multiplicity == 1 && guess > 1.5 && std::abs(guess - std::round(guess)) < 0.05)
        multiplicity = std::round(guess);
    }
    last = rough;
    at.z += *move * BigComplex(wide(multiplicity), 8);
    if (!(norm(narrowed((at.z - start).to_wide())) < reach * reach)) return std::nullopt;
  }
  at.z = with_bits(at.z, bits_);
  return is_critical(at) ? std::optional(at.z) : std::nullopt;
}

std::optional<BigComplex> Differences::preimage(Inputs at, const BigComplex& image) {
  const auto function = [this](const Inputs& where) { return value(where); };
  for (int moves = 0; moves < most_newton_moves; ++moves) {
    const std::optional<BigComplex> here = value(at);
    const std::optional<BigComplex> move = here ? newton_move(at, *here, *here - image, function) : std::nullopt;
    if (!move) break;
    at.z += *move;
    // The next move would be about the square of this one.
    if (move->to_wide().exponent < -bits_ / 2 - 16) return at.z;
  }
  return std::nullopt;
}

bool Differences::is_critical(const Inputs& at) {
  const std::optional<BigComplex> found = slope(at, Op::z, {0.6, 0.8});
  // At 0 it may be a power only a little above 1.
  return found && found->to_wide().exponent < -bits_ / (is_zero(at.z.to_wide()) ? 16 : 2);
}

}  // namespace escapade
