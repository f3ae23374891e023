#include "render/scene/formula/powers.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace escapade {
namespace {

/// The steps for which the orbit of `z` stays within 2, up to `limit`.
int steps_inside(const FoldedPower& formula, Complex<double> z, Complex<double> c, int limit) {
  int steps = 0;
  for (; steps < limit && norm(z) <= 4; ++steps) z = formula.step(z, c);
  return steps;
}

/// Calls `visit` with the points of a square grid that covers the disc of radius 2.
template <class Visit>
void for_grid(int points_to_a_unit, const Visit& visit) {
  for (int row = -2 * points_to_a_unit; row <= 2 * points_to_a_unit; ++row) {
    for (int column = -2 * points_to_a_unit; column <= 2 * points_to_a_unit; ++column)
      visit(Complex<double>{1.0 * column / points_to_a_unit, 1.0 * row / points_to_a_unit});
  }
}

Decimal to_places(double value, long places) { return Point{}.moved(wide(value), places).re; }

}  // namespace

const NamedPower* named(const FoldedPower& formula) {
  const auto* const found = std::ranges::find(named_powers, formula.folds(), &NamedPower::folds);
  return found == named_powers.end() ? nullptr : found;
}

std::string as_id(std::string_view name) {
  constexpr const char* blank = " \t\r\n";
  name.remove_prefix(std::min(name.find_first_not_of(blank), name.size()));
  std::string id(name.substr(0, name.find_last_not_of(blank) + 1));
  for (char& letter : id)
    letter = letter == ' ' || letter == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return id;
}

const NamedPower* power_named(std::string_view name) {
  const auto* const found = std::ranges::find(named_powers, as_id(name), &NamedPower::id);
  return found == named_powers.end() ? nullptr : found;
}

std::string expression_of(const FoldedPower& formula) {
  const auto folded = [&formula](const std::string& value, Fold of_re, Fold of_im) {
    if (formula.has(of_re) == formula.has(of_im)) return formula.has(of_re) ? "abs(" + value + ")" : value;
    return formula.has(of_re) ? fmt::format("(abs(re({0})) + i im({0}))", value)
                              : fmt::format("(re({0}) + i abs(im({0})))", value);
  };
  const std::string power =
      folded(fmt::format("{}^{}", folded("z", fold_x, fold_y), formula.degree()), fold_re, fold_im);
  const std::string flipped = formula.has(flip_re) != formula.has(flip_im) ? "conj(" + power + ")" : power;
  return formula.has(flip_re) ? "c - " + flipped : flipped + " + c";
}

std::string step_text(const FoldedPower& formula) {
  return formula.degree() == 2 && named(formula) != nullptr ? named(formula)->id : expression_of(formula);
}

std::string letters_of(const FoldedPower& formula) {
  std::string letters;
  for (std::size_t i = 0; i < fold_letters.size(); ++i) {
    if (formula.has(1U << i)) letters += fold_letters[i];
  }
  return letters;
}

std::string title_of(const FoldedPower& formula) {
  const NamedPower* const name = named(formula);
  const std::string title = name != nullptr ? name->title : "folds " + letters_of(formula);
  return formula.degree() == 2 ? title : fmt::format("{} of power {}", title, formula.degree());
}

std::string written_out(const FoldedPower& formula) {
  constexpr std::array raised_digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  const auto folded = [&formula](Fold fold, const std::string& part) {
    return formula.has(fold) ? "|" + part + "|" : part;
  };
  const std::string exponent = std::string(formula.degree() > 9 ? "¹" : "") + raised_digits.at(formula.degree() % 10);
  const std::string base =
      formula.has(fold_x | fold_y) ? "(" + folded(fold_x, "x") + " + i" + folded(fold_y, "y") + ")" : "z";
  if (!formula.has(fold_re | fold_im | flip_re))
    return (!formula.has(flip_im) ? base : base == "z" ? "conj(z)" : "conj" + base) + exponent + " + c";
  const std::string power = base == "z" ? base + exponent : "w";
  return fmt::format("{}{} {} i {} + c{}", formula.has(flip_re) ? "−" : "", folded(fold_re, "Re " + power),
                     formula.has(flip_im) ? "−" : "+", folded(fold_im, "Im " + power),
                     base == "z" ? "" : ", w = " + base + exponent);
}

bool are_alike(const FoldedPower& a, const FoldedPower& b) {
  if (a.degree() != b.degree()) return false;
  // The signs can change only between the sectors in which the power goes a quarter of the way round.
  for (int sector = 0; sector < 4 * a.degree(); ++sector) {
    const double angle = (sector + 0.5) * std::numbers::pi / (2 * a.degree());
    const Complex<double> z{std::cos(angle), std::sin(angle)};
    if (norm(a.step(z, {}) - b.step(z, {})) > 0.1) return false;
  }
  return true;
}

FoldedPower by_name_if_any(const FoldedPower& formula) {
  if (named(formula) != nullptr) return formula;
  for (const NamedPower& name : named_powers) {
    if (are_alike(formula, {formula.degree(), name.folds})) return {formula.degree(), name.folds};
  }
  return formula;
}

View whole_set_view(const FoldedPower& formula) {
  Complex<double> low{};
  Complex<double> high{};
  for_grid(20, [&](Complex<double> c) {
    if (steps_inside(formula, {}, c, 10) < 10) return;
    low = {std::min(low.re, c.re), std::min(low.im, c.im)};
    high = {std::max(high.re, c.re), std::max(high.im, c.im)};
  });
  const Complex<double> middle = scaled(low + high, 0.5);
  const double height = 1.25 * std::max(high.im - low.im, 0.75 * (high.re - low.re));
  return {{to_places(middle.re, 2), to_places(middle.im, 2)}, to_places(4 / height, 2)};
}

bool is_drawn_mirrored(const FoldedPower& formula) { return whole_set_view(formula).centre.im.to_double() < -0.15; }

Point inviting_c(const FoldedPower& formula) {
  // Of the values of c that just escape, the one whose Julia set has the most places that are neither flat nor noise.
  constexpr int limit = 120;
  Complex<double> best{};
  int best_score = -1;
  for_grid(25, [&](Complex<double> c) {
    const int steps = steps_inside(formula, {}, c, limit);
    if (steps < 12 || steps == limit || c.im == 0) return;
    int score = 0;
    for_grid(6, [&](Complex<double> z) {
      const int count = steps_inside(formula, z, c, limit);
      const auto change = [&](double move) {
        return std::abs(steps_inside(formula, z + Complex<double>{move, move}, c, limit) - count);
      };
      if (count > 6 && count < limit && change(0.002) == 0 && change(0.04) >= 3) ++score;
    });
    if (score > best_score) best = c;
    best_score = std::max(best_score, score);
  });
  return {to_places(best.re, 2), to_places(best.im, 2)};
}

Complex<double> main_body_point(const FoldedPower& formula, double angle, double multiplier) {
  const double radius = std::pow(multiplier / formula.degree(), 1.0 / (formula.degree() - 1));
  const Complex<double> z{radius * std::cos(angle), radius * std::sin(angle)};
  return z - formula.step(z, {});
}

}  // namespace escapade
