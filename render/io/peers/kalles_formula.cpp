#include "render/io/peers/kalles_formula.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/peers/step_builder.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"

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

/// "loop start/repeats|line|line...", where a line is "operator;operator;mode" and an operator is
/// "abs x,abs y,negate x,negate y,power,factor re,factor im". None unless it is a single step.
std::optional<FoldedPower> from_hybrid(std::string_view text) {
  const std::vector<std::string_view> stanzas = split(text, '/');
  if (stanzas.size() != 2 || trim(stanzas[0]) != "0") return std::nullopt;
  const std::vector<std::string_view> lines = split(stanzas[1], '|');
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

}  // namespace

FoldedPower read_kalles_formula(const Keys& keys) {
  if (keys.real("UseHybridFormula", 0) == 0) return from_type(keys.real("FractalType", 0), keys.real("Power", 2));
  const std::optional<FoldedPower> formula = from_hybrid(keys.text("HybridFormula"));
  if (!formula) refuse(fmt::format("the hybrid formula {}", in_quotes(keys.text("HybridFormula"))));
  return *formula;
}

std::string write_kalles_formula(const FoldedPower& formula) {
  for (const Type& type : types) {
    if (formula.degree() >= type.least_power && formula.degree() <= type.most_power &&
        are_alike(formula, {formula.degree(), folds_of(type)}))
      return fmt::format("FractalType: {}\r\nPower: {}\r\n", type.number, formula.degree());
  }
  return fmt::format(
      "FractalType: 0\r\nPower: {0}\r\nUseHybridFormula: 1\r\nHybridFormula: "
      "0/1|{1:d},{2:d},0,0,{0},1,0;0,0,0,0,0,0,0;0"
      "|{3:d},{4:d},{5:d},{6:d},1,1,0;0,0,0,0,0,0,0;0\r\n",
      formula.degree(), formula.has(fold_x), formula.has(fold_y), formula.has(fold_re), formula.has(fold_im),
      formula.has(flip_re), formula.has(flip_im));
}

}  // namespace escapade
