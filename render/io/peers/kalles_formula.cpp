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

/// "repeats|line|line..."
StepText from_stanza(std::string_view stanza, StepText z) {
  const std::vector<std::string_view> lines = split(stanza, '|');
  for (const std::string_view line : std::span(lines).subspan(1)) z = from_line(line, z);
  return z;
}

std::int64_t repeats_of(std::string_view stanza) {
  return parse_whole(stanza.substr(0, stanza.find('|')), "each repeat of HybridFormula", {1, limits::formula_steps});
}

Formula with_start(const Formula& formula, const std::string& start) {
  return start == "0" ? formula : Formula(FormulaSpec{formula.spec().text, start});
}

/// "loop start/stanza/stanza...". The stanzas before the loop's start come only once, and so belong to the first z.
Formula from_hybrid(std::string_view text, std::string start) {
  const std::vector<std::string_view> parts = split(text, '/');
  if (parts.size() < 2) refuse(fmt::format("the hybrid formula {}", in_quotes(text)));
  const std::span stanzas = std::span(parts).subspan(1);
  const std::int64_t once = parse_whole(parts[0], "the loop start of HybridFormula", {0, std::ssize(stanzas) - 1});
  for (const std::string_view stanza : stanzas.first(once)) {
    for (std::int64_t left = repeats_of(stanza); left > 0; --left)
      start = from_stanza(stanza, StepText(start)).text() + " + c";
  }
  const std::span loop = stanzas.subspan(once);
  std::vector<StepText> steps;
  for (const std::string_view stanza : loop) {
    steps.insert(steps.end(), loop.size() == 1 ? 1 : repeats_of(stanza), from_stanza(stanza, {}));
    if (steps.size() > limits::formula_steps)
      refuse(fmt::format("a hybrid of more than {} steps", limits::formula_steps));
  }
  return with_start(formula_of_steps(steps), start);
}

Point kalles_point(const Keys& keys, const char* re, const char* im, long usual) {
  return {keys.has(re) ? keys.decimal(re) : Decimal(usual), keys.has(im) ? keys.decimal(im) : Decimal()};
}

Formula from_table(const FormulaType& type, const Keys& keys, const std::string& seed) {
  const auto value_of = [&keys](std::string_view key) {
    return key == "a" ? number_text(kalles_point(keys, "FactorAR", "FactorAI", 1))
                      : fmt::to_string(keys.real("Power", 2));
  };
  const std::string text =
      replaced(replaced(replaced(replaced(type.text, "exp", "#"), "x", " re(z)"), "y", " im(z)"), "#", "exp");
  FormulaSpec spec{filled(replaced(text, "  ", " "), value_of), seed};
  // A type has a start of its own where 0 is a pole.
  if (seed == "0" && !type.start.empty()) spec.start = filled(type.start, value_of);
  if (const std::string_view converge = usual_value(type.usual, "converge"); !converge.empty()) {
    // The seed of a Nova set is an offset from its root.
    if (seed != "0") spec.start = fmt::format("{} + {}", type.start, seed);
    spec.converge = parse_real(converge, "converge");
    spec.has_bailout = false;
  }
  return Formula(spec);
}

}  // namespace

Formula read_kalles_formula(const Keys& keys) {
  const Point point = kalles_point(keys, "SeedR", "SeedI", 0);
  const std::string seed = point.is_zero() ? "0" : number_text(point);
  if (keys.real("UseHybridFormula", 0) != 0) return from_hybrid(keys.text("HybridFormula"), seed);
  const double number = keys.real("FractalType", 0);
  const FormulaType* const type = find_type(Peer::kalles, fmt::to_string(number));
  return type != nullptr ? from_table(*type, keys, seed) : with_start(from_type(number, keys.real("Power", 2)), seed);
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
