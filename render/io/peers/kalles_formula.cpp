#include "render/io/peers/kalles_formula.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/peers/step_text.h"
#include "render/io/peers/types.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/limits.h"
#include "render/scene/program/graph_text.h"

namespace escapade {
namespace {

struct Type {
  int number;
  int least_power;
  int most_power;
  const char* folds;
};

constexpr std::array<Type, 28> types{
    {{0, 2, 12, ""},    {1, 2, 5, "xy"},  {2, 2, 5, "XY"},  {3, 2, 5, "X"},    {4, 2, 2, "i"},   {4, 3, 3, "r"},
     {4, 4, 5, "i"},    {5, 2, 2, "Xi"},  {6, 2, 2, "xi"},  {7, 2, 2, "yi"},   {8, 2, 2, "xXi"}, {9, 2, 2, "yXi"},
     {10, 3, 3, "xYi"}, {11, 3, 3, "x"},  {12, 3, 3, "y"},  {13, 3, 3, "Y"},   {15, 4, 4, "y"},  {16, 4, 4, "x"},
     {17, 4, 4, "xi"},  {18, 4, 4, "yX"}, {19, 4, 4, "xX"}, {20, 4, 4, "xXi"}, {21, 4, 4, "Y"},  {22, 4, 4, "Xi"},
     {27, 5, 5, "x"},   {28, 5, 5, "xi"}, {29, 5, 5, "Xi"}, {30, 5, 5, "xYi"}}};

std::uint32_t folds_of(const Type& type) { return parse_folds(type.folds, "folds"); }

FoldedPower from_type(double number, double power) {
  const auto is_it = [number](const Type& type) { return type.number == number; };
  if (std::ranges::none_of(types, is_it)) refuse(fmt::format("the formula FractalType {}", number));
  for (const Type& type : types) {
    if (!is_it(type)) continue;
    // Most types have one power, whatever the key says.
    if (number > 4) return import_formula(type.least_power, folds_of(type));
    if (number == 0 || (power >= type.least_power && power <= type.most_power))
      return import_formula(power, folds_of(type));
  }
  refuse(fmt::format("FractalType {} at power {}", number, power));
}

/// "abs x,abs y,negate x,negate y,power,factor re,factor im". None if its factor is 0.
std::optional<StepText> from_operator(std::string_view text, const StepText& z) {
  const std::vector<std::string_view> parts = split(text, ',');
  if (parts.size() != 7) throw InputError("each operator of a hybrid formula must have 7 numbers");
  const auto part = [&parts](std::size_t i) { return parse_number(parts[i], "each number of HybridFormula"); };
  const auto is_set = [&part](std::size_t i) { return part(i).sign() != 0; };
  const Point factor{part(5), part(6)};
  if (factor.is_zero()) return std::nullopt;
  const StepText power = z.folded(is_set(0), is_set(1)).flipped(is_set(2), is_set(3)).raised(part(4).to_double());
  return factor == Point{Decimal(1), {}} ? power : StepText(number_text(factor)).joined('*', power);
}

/// "operator;operator;mode"
StepText from_line(std::string_view line, const StepText& z) {
  const std::vector<std::string_view> parts = split(line, ';');
  if (parts.size() != 3) throw InputError("each line of a hybrid formula must have two operators and a mode");
  const char sign = std::string_view("+-*/").at(parse_whole(parts[2], "each mode of HybridFormula", {0, 3}));
  const StepText first = from_operator(parts[0], z).value_or(StepText("0"));
  const std::optional<StepText> second = from_operator(parts[1], z);
  return !second && (sign == '+' || sign == '-') ? first : first.joined(sign, second.value_or(StepText("0")));
}

/// "loop start/stanza/stanza...", where a stanza is "repeats|line|line...".
Formula from_hybrid(std::string_view text) {
  const std::vector<std::string_view> stanzas = split(text, '/');
  if (stanzas.size() < 2 || trim(stanzas[0]) != "0") refuse(fmt::format("the hybrid formula {}", in_quotes(text)));
  std::vector<StepText> steps;
  for (const std::string_view stanza : std::span(stanzas).subspan(1)) {
    const std::vector<std::string_view> lines = split(stanza, '|');
    StepText step;
    for (const std::string_view line : std::span(lines).subspan(1)) step = from_line(line, step);
    const std::int64_t repeats =
        stanzas.size() == 2 ? 1 : parse_whole(lines[0], "each repeat of HybridFormula", {1, limits::formula_steps});
    steps.insert(steps.end(), repeats, step);
    if (steps.size() > limits::formula_steps)
      refuse(fmt::format("a hybrid of more than {} steps", limits::formula_steps));
  }
  return formula_of_steps(steps);
}

Point kalles_point(const Keys& keys, const char* re, const char* im, long usual) {
  return {keys.has(re) ? keys.decimal(re) : Decimal(usual), keys.has(im) ? keys.decimal(im) : Decimal()};
}

Formula from_table(const FormulaType& type, const Keys& keys) {
  const std::string text =
      replaced(replaced(replaced(replaced(type.text, "exp", "#"), "x", " re(z)"), "y", " im(z)"), "#", "exp");
  return Formula(FormulaSpec{filled(replaced(text, "  ", " "), [&keys](std::string_view key) {
    return key == "a" ? number_text(kalles_point(keys, "FactorAR", "FactorAI", 1))
                      : fmt::to_string(keys.real("Power", 2));
  })});
}

Formula steps_of(const Keys& keys) {
  if (keys.real("UseHybridFormula", 0) == 0) {
    const double number = keys.real("FractalType", 0);
    const FormulaType* const type = find_type(Peer::kalles, fmt::to_string(number));
    return type != nullptr ? from_table(*type, keys) : from_type(number, keys.real("Power", 2));
  }
  return from_hybrid(keys.text("HybridFormula"));
}

}  // namespace

Formula read_kalles_formula(const Keys& keys) {
  const Formula steps = steps_of(keys);
  const Point seed = kalles_point(keys, "SeedR", "SeedI", 0);
  return seed.is_zero() ? steps : Formula(FormulaSpec{steps.spec().text, number_text(seed)});
}

std::string write_kalles_formula(const Formula& formula) {
  const std::vector<FoldedPower> steps = steps_of_hybrid(formula, "a .kfr");
  const int power = steps[0].degree();
  for (const Type& type : types) {
    if (steps.size() == 1 && power >= type.least_power && power <= type.most_power &&
        are_alike(steps[0], {power, folds_of(type)}))
      return fmt::format("FractalType: {}\r\nPower: {}\r\n", type.number, power);
  }
  std::string stanzas;
  for (const FoldedPower& step : steps) {
    stanzas += fmt::format("/1|{:d},{:d},0,0,{},1,0;0,0,0,0,0,0,0;0|{:d},{:d},{:d},{:d},1,1,0;0,0,0,0,0,0,0;0",
                           step.has(fold_x), step.has(fold_y), step.degree(), step.has(fold_re), step.has(fold_im),
                           step.has(flip_re), step.has(flip_im));
  }
  return fmt::format("FractalType: 0\r\nPower: {}\r\nUseHybridFormula: 1\r\nHybridFormula: 0{}\r\n", power, stanzas);
}

}  // namespace escapade
