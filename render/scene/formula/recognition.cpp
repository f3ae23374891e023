#include "render/scene/formula/recognition.h"

#include <algorithm>
#include <numbers>

#include "render/scene/formula/parser.h"
#include "render/scene/formula/powers.h"

namespace escapade {
namespace {

/// Constants of larger exponents could hide a term below the precision of the comparison.
constexpr int most_constant_exponent = 64;

bool could_be_folded_power(const TypedFormula& formula) {
  const FormulaSpec& spec = formula.spec();
  const Instruction& start = formula.instructions(formula.phases()).back();
  const auto is_plain = [](Wide<double> value) {
    return is_zero(value) || std::abs(value.exponent) < most_constant_exponent;
  };
  return spec.has_bailout && spec.converge == 0 && spec.parameters.empty() && start.op == Op::constant &&
         is_zero(formula.constants()[start.place]) && std::ranges::all_of(formula.constants(), is_plain) &&
         std::ranges::none_of(std::array{Op::zprev, Op::divide, Op::exp, Op::log, Op::sqrt, Op::sin, Op::cos},
                              [&](Op op) { return formula.has(op); });
}

/// One in each sector in which a power of this degree keeps its signs.
std::vector<Complex<double>> sector_points(int degree) {
  std::vector<Complex<double>> points;
  points.reserve(4 * static_cast<std::size_t>(degree));
  for (int sector = 0; sector < 4 * degree; ++sector)
    points.push_back(times(direction_of((sector + 0.4) * std::numbers::pi / (2 * degree)), 1.03));
  return points;
}

/// To more places than the text has digits, and at sizes on either side of any of its constants.
bool is_exactly(const TypedFormula& formula, int phase, const FoldedPower& power) {
  const auto bits = static_cast<long>(2048 + 4 * formula.spec().text.size());
  const std::vector<Graph> graphs = parse_steps(expression_of(power));
  BigStep wanted(graphs[0], {}, bits);
  BigStep typed = formula.big_step(phase, bits);
  const std::vector<Complex<double>> points = sector_points(power.degree());
  for (std::size_t i = 0; i < 3 * points.size(); ++i) {
    const int exponent = 2 * most_constant_exponent * (static_cast<int>(i / points.size()) - 1);
    const BigComplex z(normalised(points[i % points.size()], exponent), bits);
    const BigComplex c(normalised(points[i * 3 % points.size()] * ordinary_c, exponent), bits);
    if (!typed.take(z, z, c) || !wanted.take(z, z, c)) return false;
    if ((typed.result() - wanted.result()).to_wide().exponent >
        std::max(wanted.result().to_wide().exponent, 0) + 256 - bits)
      return false;
  }
  return true;
}

std::optional<FoldedPower> roughly_alike(const TypedFormula& formula, int phase, int degree) {
  constexpr std::uint32_t all_folds = 64;
  Evaluation<Complex<double>> step = formula.rough_step(phase);
  const std::vector<Complex<double>> points = sector_points(degree);
  for (std::uint32_t folds = 0; folds < all_folds; ++folds) {
    const FoldedPower power{degree, folds};
    const auto agrees = [&](Complex<double> z) {
      return norm(step.take({z, {}, ordinary_c}) - power.step(z, ordinary_c)) < 1e-12;
    };
    if (std::ranges::all_of(points, agrees)) return by_name_if_any(power);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::vector<FoldedPower>> as_folded_powers(const TypedFormula& formula) {
  if (!could_be_folded_power(formula)) return {};
  std::vector<FoldedPower> powers;
  for (int phase = 0; phase < formula.phases(); ++phase) {
    const std::optional<PowerLaw>& law = formula.power_law(phase);
    if (!law || law->degree < 1.5 || law->degree > FoldedPower::most_power + 0.4) return {};
    const std::optional<FoldedPower> power = roughly_alike(formula, phase, static_cast<int>(std::lround(law->degree)));
    if (!power || !is_exactly(formula, phase, *power)) return {};
    powers.push_back(*power);
  }
  return powers;
}

std::optional<FoldedPower> as_folded_power(const TypedFormula& formula) {
  const std::optional<std::vector<FoldedPower>> powers = as_folded_powers(formula);
  if (!powers || std::ranges::count(*powers, powers->front()) != std::ssize(*powers)) return {};
  return powers->front();
}

}  // namespace escapade
