#include "render/navigate/preimages.h"

#include <algorithm>
#include <complex>
#include <numbers>

namespace escapade {
namespace {

/// Points that the search may try, besides a few for each step.
constexpr std::size_t spare_tries = 20'000;

/// The root of `power` nearest in direction to `guide`.
Wide<double> root_near(Wide<double> power, int degree, Complex<double> guide) {
  const double guide_angle = std::atan2(guide.im, guide.re);
  const double angle =
      guide_angle + std::remainder(std::atan2(power.mantissa.im, power.mantissa.re) / degree - guide_angle,
                                   2 * std::numbers::pi / degree);
  return wide_exp2((power.exponent + std::log2(norm(power.mantissa)) / 2) / degree) *
         wide(std::cos(angle), std::sin(angle));
}

void take_root(BigComplex& z, int degree, Complex<double> guide) {
  if (z.to_wide().exponent == zero_exponent) return;
  if (degree == 2) {
    z.take_root();
    const bool is_opposite = (z.to_wide().mantissa * conjugate(guide)).re < 0;
    z.negate(is_opposite, is_opposite);
    return;
  }
  // Newton's method doubles the good bits each time, so only the last round needs them all.
  BigComplex root(root_near(z.to_wide(), degree, guide), 64);
  for (long good = 32; good < z.re().bits(); good = 2 * good - 4) {
    const long bits = std::min(2 * good, z.re().bits());
    BigComplex below(wide(1), bits);
    for (int k = 1; k < degree; ++k) below *= root;
    BigComplex change(bits);
    ((change += z) /= below) -= root;
    change /= BigComplex(wide(degree), 64);
    root = change += root;
  }
  z = root;
}

/// All the true ones, farthest from `earlier` first.
std::vector<Complex<double>> preimages_of(const FoldedPower& formula, Complex<double> c, Complex<double> z,
                                          Complex<double> earlier) {
  // The points that two folds bring to `point`.
  const auto unfolded = [&formula](Complex<double> point, Fold of_re, Fold of_im) {
    std::vector<Complex<double>> found;
    if ((formula.has(of_re) && point.re < 0) || (formula.has(of_im) && point.im < 0)) return found;
    found.push_back(point);
    if (formula.has(of_re)) found.push_back({-point.re, point.im});
    for (std::size_t i = formula.has(of_im) ? found.size() : 0; i-- > 0;) found.push_back(conjugate(found[i]));
    return found;
  };
  std::vector<Complex<double>> all;
  for (const Complex<double> power :
       unfolded(with_flips(z - c, formula.has(flip_re), formula.has(flip_im)), fold_re, fold_im)) {
    for (int k = 0; k < formula.degree(); ++k) {
      const std::complex<double> root =
          std::polar(std::pow(norm(power), 0.5 / formula.degree()),
                     (std::atan2(power.im, power.re) + 2 * std::numbers::pi * k) / formula.degree());
      std::ranges::copy(unfolded({root.real(), root.imag()}, fold_x, fold_y), std::back_inserter(all));
    }
  }
  std::ranges::sort(all, std::greater(), [earlier](Complex<double> point) { return norm(point - earlier); });
  return all;
}

}  // namespace

void pull_back(const FoldedPower& formula, const BigComplex& c, Wide<double> guide, BigComplex& z) {
  const Complex<double> folded = formula.folded(guide.mantissa);
  const Complex<double> power = raised(folded, formula.degree());
  z -= c;
  z.negate(formula.has(flip_re) != (formula.has(fold_re) && power.re < 0),
           formula.has(flip_im) != (formula.has(fold_im) && power.im < 0));
  take_root(z, formula.degree(), folded);
  z.negate(formula.has(fold_x) && guide.mantissa.re < 0, formula.has(fold_y) && guide.mantissa.im < 0);
}

std::optional<std::vector<Wide<double>>> find_preimages(const FoldedPower& formula, Complex<double> c,
                                                        Complex<double> end, std::span<const Wide<double>> earlier) {
  // For `end` and each step back from it, the points still to try. The last of each is the one being tried.
  std::vector<std::vector<Complex<double>>> open{{end}};
  for (std::size_t tries = spare_tries + 4 * earlier.size(); open.size() <= earlier.size(); --tries) {
    open.push_back(preimages_of(formula, c, open.back().back(), narrowed(earlier[earlier.size() - open.size()])));
    while (open.back().empty()) {
      open.pop_back();
      if (open.empty()) return std::nullopt;
      open.back().pop_back();
    }
    if (tries == 0) return std::nullopt;
  }
  std::vector<Wide<double>> orbit;
  for (; open.size() > 1; open.pop_back()) orbit.push_back(normalised(open.back().back()));
  return orbit;
}

}  // namespace escapade
