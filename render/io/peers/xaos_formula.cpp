#include "render/io/peers/xaos_formula.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/document.h"
#include "render/io/peers/types.h"
#include "render/io/text/text.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

/// In the typed language, with each argument by its number. A name comes before any that it begins with.
constexpr auto xaos_names =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"sinh(", "sinh({0})"},
                                                                  {"cosh(", "cosh({0})"},
                                                                  {"tanh(", "tanh({0})"},
                                                                  {"coth(", "coth({0})"},
                                                                  {"sin(", "sin({0})"},
                                                                  {"cos(", "cos({0})"},
                                                                  {"tan(", "tan({0})"},
                                                                  {"cot(", "cot({0})"},
                                                                  {"asin(", "asin({0})"},
                                                                  {"acos(", "acos({0})"},
                                                                  {"atan(", "atan({0})"},
                                                                  {"acot(", "atan(1/({0}))"},
                                                                  {"exp(", "exp({0})"},
                                                                  {"log(", "log({0})"},
                                                                  {"log10(", "(log({0})/log(10))"},
                                                                  {"log2(", "(log({0})/log(2))"},
                                                                  {"logn(", "(log({1})/log({0}))"},
                                                                  {"logcn(", "(log({1})/log({0}))"},
                                                                  {"sqrt(", "sqrt({0})"},
                                                                  {"sqr(", "sqr({0})"},
                                                                  {"inv(", "(1/({0}))"},
                                                                  {"re(", "re({0})"},
                                                                  {"im(", "im({0})"},
                                                                  {"abs(", "(|{0}|)"},
                                                                  {"rabs(", "abs(re({0}))"},
                                                                  {"pow(", "(({0})^({1}))"},
                                                                  {"powi(", "(({0})^({1}))"},
                                                                  {"powd(", "(({0})^({1}))"},
                                                                  {"powdc(", "(({0})^({1}))"},
                                                                  {"rtni(", "exp((log({0}) + 2 pi i ({2}))/({1}))"},
                                                                  {"{", "({0} + ({1}) i)"},
                                                                  {"[", "({0} + ({1}) i)"},
                                                                  {"(", "({0})"},
                                                                  {"pi_2", "(pi/2)"},
                                                                  {"pi2", "(2 pi)"},
                                                                  {"pi", "pi"},
                                                                  {"p", "zprev"},
                                                                  {"z", "z"},
                                                                  {"c", "c"},
                                                                  {"i", "i"},
                                                                  {"e", "e"}});

// NOLINTBEGIN(misc-no-recursion): the nesting has a limit.

/// Its products and powers all group from the left, so the result has a sign for each product, and brackets round
/// powers.
class XaosExpression {
 public:
  explicit XaosExpression(std::string_view text) : whole_(text), text_(replaced(text, " ", "")), rest_(text_) {
    if (text.size() > limits::formula_bytes) fail();
  }

  std::string whole() {
    std::string result = sum();
    if (!rest_.empty()) fail();
    return result;
  }

 private:
  [[noreturn]] void fail() const {
    refuse(fmt::format("the user formula {}, at {}", in_quotes(whole_), rest_.empty() ? "its end" : in_quotes(rest_)));
  }

  [[nodiscard]] bool sees(std::string_view signs) const { return !rest_.empty() && signs.find(rest_[0]) != nowhere; }

  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string sum() {
    std::string result = power();
    while (!rest_.empty() && !sees(")]};,")) {
      const std::string_view sign = sees("+-*/") ? take(1) : "*";
      result += sign == "+" || sign == "-" ? fmt::format(" {} ", sign) : std::string(sign);
      result += power();
    }
    return result;
  }

  std::string power() {
    std::string result = operand();
    for (bool is_first = true; sees("^"); is_first = false) {
      take(1);
      const std::string exponent = operand();
      result = is_first ? fmt::format("{}^{}", result, exponent) : fmt::format("({})^{}", result, exponent);
    }
    return result;
  }

  std::string operand() {
    std::string sign;
    while (sees("+-")) sign += take(1);
    if (sees("0123456789.")) return sign.append(take(rest_.find_first_not_of("0123456789.")));
    const auto* const known =
        std::ranges::find_if(xaos_names, [this](const auto& row) { return rest_.starts_with(row.first); });
    if (known == xaos_names.end() || ++depth_ > limits::formula_nesting) fail();
    take(known->first.size());
    std::vector<std::string> arguments;
    if (known->second.find('{') != nowhere) {
      for (arguments.push_back(sum()); sees(";,"); arguments.push_back(sum())) take(1);
      if (!sees(")]}") || known->second.find(fmt::format("{{{}}}", arguments.size() - 1)) == nowhere) fail();
      take(1);
    }
    --depth_;
    return sign + filled(known->second, [&](std::string_view number) {
             const auto index = static_cast<std::size_t>(number[0] - '0');
             if (index >= arguments.size()) fail();
             return arguments[index];
           });
  }

  std::string_view whole_;
  std::string text_;
  std::string_view rest_;
  int depth_ = 0;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

std::string typed_from_xaos(std::string_view expression) { return XaosExpression(expression).whole(); }

}  // namespace escapade
