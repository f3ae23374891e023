#include "render/scene/formula/usual_spec.h"

#include <fmt/format.h>

#include <algorithm>
#include <complex>
#include <numbers>
#include <ranges>

#include "render/scene/formula/differences.h"
#include "render/scene/formula/library.h"
#include "render/scene/formula/orbits.h"
#include "render/scene/formula/parser.h"
#include "render/scene/program/program_text.h"

namespace escapade {
namespace {

using Rough = std::complex<double>;

constexpr double usual_converge = 1e-6;
constexpr long trial_bits = 256;
constexpr Complex<double> second_c{-0.6319, 0.4513};
/// Longer formulas start at 0 or c, since the search would keep the user waiting.
constexpr std::size_t most_searched_nodes = 200;

Complex<double> plain(Rough z) { return {z.real(), z.imag()}; }
Rough rough(Complex<double> z) { return {z.re, z.im}; }

/// Newton's method on the first step's derivative.
std::optional<Rough> rough_critical_point(Evaluation<Complex<double>>& step, Rough z, Complex<double> c) {
  const auto slope = [&](Rough at) {
    step.take({plain(at), {}, c});
    return rough(step.tangent_of({{1, 0}, {}, {}}));
  };
  constexpr double spacing = 1e-8;
  for (int moves = 0; moves < 80 && std::abs(z) < 50; ++moves) {
    const Rough here = slope(z);
    const Rough move = here * spacing / (slope(z + spacing) - here);
    z -= move;
    if (std::abs(move) < 1e-7) return z;
  }
  return std::nullopt;
}

/// The nearest to 0 first, and of equals the one furthest to the right.
std::vector<Rough> rough_critical_points(const TypedFormula& formula) {
  std::vector<Rough> points;
  Evaluation<Complex<double>> step = formula.rough_step(0);
  for (int seed = 0; seed < 32; ++seed) {
    const auto found = rough_critical_point(step, std::polar(0.2 + 0.09 * seed, 2.4 * seed), ordinary_c);
    if (found && std::ranges::none_of(points, [&](Rough known) { return std::abs(known - *found) < 1e-3; }))
      points.push_back(*found);
  }
  std::ranges::sort(points, {}, [](Rough z) { return std::abs(z) - 0.01 * z.real(); });
  return points;
}

/// Such as 2, -1/3 or 3i/2, times `factors` and over `divisors`. None if it is no such fraction.
std::optional<std::string> fraction_text(Rough value, const std::string& factors, const std::string& divisors = "") {
  for (long below = 1; below <= 32; ++below) {
    const Rough above = value * static_cast<double>(below);
    const Point whole{Decimal(std::lround(above.real())), Decimal(std::lround(above.imag()))};
    if (!(std::abs(above - rough(whole.to_complex())) < 2e-3)) continue;
    std::string text = complex_text(whole, &Decimal::text);
    if (whole.re.sign() != 0 && whole.im.sign() != 0) text = fmt::format("({})", text);
    if (!factors.empty()) text = text == "1" ? "" : text == "-1" ? "-" : fmt::format("{}*", text);
    return fmt::format("{}{}{}{}", text, factors, below == 1 ? "" : fmt::format("/{}", below), divisors);
  }
  return std::nullopt;
}

/// For a point that is a root of a product of powers of c and the parameters, as that of z^3 + c z is.
std::optional<std::string> root_text(const TypedFormula& formula, Rough point) {
  constexpr double share = 1e-3;
  struct Factor {
    std::string name;
    Rough value;
    double exponent;
  };
  std::vector<Factor> factors;
  const auto measure = [&](const std::string& name, Complex<double> value, const TypedFormula& other,
                           Complex<double> c) {
    Evaluation<Complex<double>> step = other.rough_step(0);
    const Rough after = rough_critical_point(step, point, c).value_or(0);
    factors.push_back({name, rough(value), std::log(std::abs(after / point)) / std::log1p(share)});
  };
  measure("c", ordinary_c, formula, scaled(ordinary_c, 1 + share));
  for (const auto& [name, value] : formula.spec().parameters) {
    FormulaSpec spec = formula.spec();
    spec.parameters[name] = value.moved(value.to_wide() * wide(share), 20);
    measure(name, value.to_complex(), TypedFormula(spec), ordinary_c);
  }
  for (int root = 1; root <= 16; ++root) {
    const auto is_whole = [root](const Factor& factor) {
      return std::abs(std::remainder(root * factor.exponent, 1)) < 0.01;
    };
    if (!std::ranges::all_of(factors, is_whole)) continue;
    Rough number = std::pow(point, root);
    std::string above;
    std::string below;
    for (const Factor& factor : factors) {
      const auto power = static_cast<int>(std::lround(root * factor.exponent));
      const std::string text = factor.name + (std::abs(power) == 1 ? "" : fmt::format("^{}", std::abs(power)));
      if (power > 0) above += (above.empty() ? "" : "*") + text;
      if (power < 0) below += "/" + text;
      if (power != 0) number /= std::pow(factor.value, power);
    }
    const std::optional<std::string> text = fraction_text(number, above, below);
    if (!text || std::abs(number) < 0.01) continue;
    if (root <= 2) return root == 1 ? *text : "sqrt(" + *text + ")";
    return fmt::format("{}^(1/{})", text->size() == 1 ? *text : "(" + *text + ")", root);
  }
  return std::nullopt;
}

/// What the first step does with a start.
struct Trial {
  bool is_critical = true;
  bool is_fixed = true;
  bool feels_c = false;  ///< Its orbit is not the same for all c.
};

Trial try_start(const TypedFormula& formula, const std::string& text) {
  const Graph graph = parse_start(text);
  BigStep start(graph, formula.spec().parameters, 3 * trial_bits);
  Differences differences(formula, 0, trial_bits);
  const BigComplex zero(trial_bits);
  Trial trial;
  std::vector<BigComplex> images;
  for (const Complex<double> rough_c : {ordinary_c, second_c}) {
    const BigComplex c(normalised(rough_c), trial_bits);
    if (!start.take(zero, zero, c)) return {false, false};
    trial.is_critical = trial.is_critical && differences.is_critical({start.result(), zero, c});
    BigComplex z = start.result();
    for (int phase = 0; phase < formula.phases(); ++phase) {
      BigStep step = formula.big_step(phase, trial_bits);
      if (!step.take(z, zero, c)) return {false, false};
      z = step.result();
    }
    trial.is_fixed = trial.is_fixed && (z - start.result()).to_wide().exponent < -trial_bits / 2;
    images.push_back(z);
  }
  trial.feels_c = (images[0] - images[1]).to_wide().exponent > -trial_bits / 2;
  return trial;
}

/// Ways to write the point, the simplest first. They are yet to be tried.
std::vector<std::string> texts_for(const TypedFormula& formula, Rough point) {
  std::vector<std::string> texts;
  for (const auto& text :
       {fraction_text(point, ""), fraction_text(point / std::numbers::pi, "pi"), root_text(formula, point)}) {
    if (text) texts.push_back(*text);
  }
  const BigComplex c(normalised(ordinary_c), trial_bits);
  const auto exact = Differences(formula, 0, trial_bits)
                         .critical_point({{normalised(plain(point)), trial_bits}, BigComplex(trial_bits), c}, 0.1);
  if (exact) texts.push_back(complex_text(Point::rounded(*exact, 70), &Decimal::text));
  return texts;
}

bool is_searchable(const TypedFormula& formula) {
  return !formula.has(Op::zprev) && formula.graph(0).is_holomorphic() &&
         formula.graph(0).nodes.size() <= most_searched_nodes;
}

std::optional<std::string> critical_start(const TypedFormula& formula) {
  constexpr std::size_t most_points = 6;
  const auto serves = [&formula](const std::string& text) {
    const Trial trial = try_start(formula, text);
    return trial.is_critical && trial.feels_c;
  };
  if (!is_searchable(formula)) return std::nullopt;
  if (serves("0")) return "0";
  const std::vector<Rough> points = rough_critical_points(formula);
  for (const Rough point : points | std::views::take(most_points)) {
    const std::vector<std::string> texts = texts_for(formula, point);
    if (const auto found = std::ranges::find_if(texts, serves); found != texts.end()) return *found;
  }
  return std::nullopt;
}

/// Whether some critical point stays put whatever c is, and so draws orbits in as a root does in Newton's method.
bool has_root(const TypedFormula& formula) {
  constexpr int seeds = 12;
  RoughOrbits orbits({formula, SetKind::julia, Point{}.moved(normalised(second_c), 4), 1e6});
  for (int seed = 0; seed < seeds && is_searchable(formula); ++seed) {
    const RoughOrbits::End end = orbits.end_of(plain(std::polar(0.3 + 0.2 * seed, 2.4 * seed)), 30);
    const std::optional<std::string> text =
        end.fate == OrbitFate::open ? fraction_text(rough(end.z), "") : std::nullopt;
    if (!text) continue;
    if (const Trial trial = try_start(formula, *text); trial.is_critical && trial.is_fixed) return true;
  }
  return false;
}

/// Whether far points go further out, taking all the steps together.
bool has_escape(const TypedFormula& formula) {
  constexpr double log2_far = 1000;
  double log2_size = log2_far;
  for (int phase = 0; phase < formula.phases(); ++phase) {
    const std::optional<PowerLaw>& law = formula.power_law(phase);
    if (!law) return true;
    log2_size = std::clamp(law->degree * log2_size + law->log2_factor, -1e100, 1e100);
  }
  return log2_size > log2_far + 0.02;
}

}  // namespace

FormulaSpec usual_spec(std::string_view text, const Parameters& parameters) {
  if (is_program_text(text)) return {.text = std::string(text), .parameters = parameters};
  const LibraryFormula* const known = library_formula(text);
  const TypedFormula formula({.text = std::string(known != nullptr ? known->text : text), .parameters = parameters});
  FormulaSpec spec = formula.spec();
  // exp has no critical point, but it takes the far left to one value, which for exp(z) + c is c.
  const bool is_exponential = formula.has(Op::exp) && !formula.power_law(0);
  const auto plain_start = [&] { return !is_exponential && try_start(formula, "0").feels_c ? "0" : "c"; };
  // Without c there is one picture, and both planes show it.
  spec.start = formula.has(Op::c) ? critical_start(formula).value_or(plain_start()) : "c";
  spec.has_bailout = has_escape(formula);
  spec.converge = !spec.has_bailout || is_exponential || has_root(formula) ? usual_converge : 0;
  return spec;
}

double usual_bailout(const TypedFormula& formula) {
  double radius = 256;
  for (int phase = 0; phase < formula.phases(); ++phase) {
    const std::optional<PowerLaw>& law = formula.power_law(phase);
    if (!law) return 64;
    // A small factor puts the radius past which orbits only grow further out.
    if (law->degree > 1.05) radius = std::max(radius, std::exp2(std::ceil(4 - law->log2_factor / (law->degree - 1))));
  }
  return std::min(radius, 0x1p29);
}

}  // namespace escapade
