#include "render/io/peers/kalles_formula.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/peers/step_builder.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/limits.h"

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

/// "repeats|line|line...", where a line is "operator;operator;mode" and an operator is
/// "abs x,abs y,negate x,negate y,power,factor re,factor im". None unless it is a power and its folds.
std::optional<FoldedPower> from_stanza(const std::vector<std::string_view>& lines) {
  StepBuilder step;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    std::vector<double> values;
    const std::string list = replaced(line, ";", ",");
    for (const std::string_view value : split(list, ','))
      values.push_back(parse_real(value, "each number of HybridFormula"));
    const auto is_zero = [](double value) { return value == 0; };
    if (values.size() != 15 || values[5] != 1 || !std::all_of(values.begin() + 6, values.end(), is_zero))
      return std::nullopt;
    step.fold(values[0] != 0, values[1] != 0);
    step.flip(values[2] != 0, values[3] != 0);
    if (!step.raise(values[4])) return std::nullopt;
  }
  return step.formula();
}

/// "loop start/stanza/stanza...". None if it has steps that only come once.
std::optional<Formula> from_hybrid(std::string_view text) {
  const std::vector<std::string_view> stanzas = split(text, '/');
  if (stanzas.size() < 2 || trim(stanzas[0]) != "0") return std::nullopt;
  std::vector<FoldedPower> steps;
  for (const std::string_view stanza : std::span(stanzas).subspan(1)) {
    const std::vector<std::string_view> lines = split(stanza, '|');
    const std::optional<FoldedPower> step = from_stanza(lines);
    if (!step) return std::nullopt;
    const std::int64_t repeats =
        stanzas.size() == 2 ? 1 : parse_whole(lines[0], "each repeat of HybridFormula", {1, limits::formula_steps});
    steps.insert(steps.end(), repeats, *step);
    if (steps.size() > limits::formula_steps)
      refuse(fmt::format("a hybrid of more than {} steps", limits::formula_steps));
  }
  return hybrid_of(steps);
}

}  // namespace

Formula read_kalles_formula(const Keys& keys) {
  if (keys.real("UseHybridFormula", 0) == 0) return from_type(keys.real("FractalType", 0), keys.real("Power", 2));
  const std::optional<Formula> formula = from_hybrid(keys.text("HybridFormula"));
  if (!formula) refuse(fmt::format("the hybrid formula {}", in_quotes(keys.text("HybridFormula"))));
  return *formula;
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
