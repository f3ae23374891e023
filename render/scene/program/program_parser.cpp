#include "render/scene/program/program_parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <ranges>
#include <utility>

#include "render/scene/limits.h"
#include "render/scene/program/program_text.h"

namespace escapade {
namespace {

using Definition = std::pair<std::string_view, std::string_view>;

/// In the language itself, where x is the argument. The inverses have Fractint's branches.
constexpr auto defined_functions = std::to_array<Definition>({{"sinh", "(0,-1)*sin((0,1)*x)"},
                                                              {"cosh", "cos((0,1)*x)"},
                                                              {"tan", "sin(x)/cos(x)"},
                                                              {"cotan", "cos(x)/sin(x)"},
                                                              {"tanh", "sinh(x)/cosh(x)"},
                                                              {"cotanh", "cosh(x)/sinh(x)"},
                                                              {"asin", "(0,-1)*log((0,1)*x + sqrt(1 - x*x))"},
                                                              {"acos", "(0,-1)*acosh(x)"},
                                                              {"atan", "(0,0.5)*log((1 - (0,1)*x)/(1 + (0,1)*x))"},
                                                              {"asinh", "log(x + sqrt(x*x + 1))"},
                                                              {"acosh", "log(x + sqrt(x*x - 1))"},
                                                              {"atanh", "log((1 + x)/(1 - x))/2"},
                                                              {"cabs", "real(sqrt(|x|))"},
                                                              {"flip", "(0,1)*conj(x)"},
                                                              {"cosxx", "conj(cos(x))"},
                                                              {"ceil", "-floor(-x)"},
                                                              {"round", "floor(x + (0.5,0.5))"},
                                                              {"trunc",
                                                               "floor(x) + ((x<0)*(x>floor(x)), "
                                                               "(imag(x)<0)*(imag(x)>floor(imag(x))))"},
                                                              {"ident", "x"},
                                                              {"recip", "1/x"},
                                                              {"zero", "0"},
                                                              {"one", "1"}});

constexpr auto own_functions = std::to_array<std::pair<std::string_view, Op>>({{"sin", Op::sin},
                                                                               {"cos", Op::cos},
                                                                               {"exp", Op::exp},
                                                                               {"ln", Op::log},
                                                                               {"sqrt", Op::sqrt},
                                                                               {"abs", Op::abs},
                                                                               {"conj", Op::conj},
                                                                               {"real", Op::re},
                                                                               {"imag", Op::im},
                                                                               {"floor", Op::floor}});

constexpr std::string_view white_square =
    "whitesq = real(scrnpix) + imag(scrnpix), whitesq = whitesq - 2*floor(whitesq/2)";

/// The first variables.
enum Variable : std::uint8_t { z_variable, last_square, last_statement };

/// The node of each variable.
using Values = std::vector<int>;

// NOLINTBEGIN(misc-no-recursion): the nesting has a limit, and no function is defined by itself.

/// Runs the statements as it reads them, on nodes in place of numbers. Both ways of a branch are taken, and each
/// variable then becomes a choice between its two values.
class ProgramParser {
 public:
  ProgramParser(std::string_view text, const ProgramInputs& inputs) : text_(text), functions_(inputs.functions) {
    for (const char* const name : {"z", "lastsqr", "", "x", "whitesq"}) value_of(name);
    value_of("pi") = graph_.value({std::numbers::pi, 0});
    value_of("e") = graph_.value({std::numbers::e, 0});
    value_of("pixel") = graph_.input(Op::c);
    value_of("scrnpix") = graph_.input(Op::z);
    value_of("scrnmax") = graph_.input(Op::zprev);
    for (const auto& [name, value] : inputs.values) value_of(name) = graph_.value(value.to_complex());
    for (const ProgramText::Name& name : text_.names()) value_of(name.text);
    for (const std::string_view first : {white_square, inputs.plane}) within(first, [this] { return statements(); });
  }

  Routine whole() {
    Routine routine;
    start();
    if (!text_.take(":")) text_.fail("a colon must part the start from the step");
    routine.first_values = values_;
    routine.first_step_node = static_cast<int>(graph_.size());
    begin_step();
    if (statements() == 0) text_.fail("the step is missing after the colon");
    if (!text_.is_at_end()) text_.fail("there can be only one colon");
    routine.next_values = values_;
    routine.test = condition(values_[last_statement]);
    routine.radius = radius();
    end_at_poles(routine);
    routine.nodes = graph_.nodes();
    return routine;
  }

 private:
  /// From an `if` to its `endif`.
  struct Branches {
    TextSpan opening;
    Values before;  ///< Once the conditions so far have failed.
    std::vector<std::pair<int, Values>> taken;
    std::optional<int> condition;  ///< Of the branch that is being read. None after `else`.
  };

  int& value_of(std::string_view name) {
    const auto [found, is_new] = variables_.try_emplace(std::string(name), values_.size());
    if (is_new && values_.size() >= limits::program_variables)
      text_.fail(fmt::format("a formula can have at most {} variables", limits::program_variables));
    if (is_new) values_.push_back(number(0));
    return values_[found->second];
  }

  [[nodiscard]] std::vector<bool> set_in_step() const {
    std::vector<bool> is_set(values_.size());
    is_set[z_variable] = is_set[last_square] = true;
    for (const ProgramText::Name& name : text_.names()) {
      if (name.is_set_in_step) is_set[variables_.at(name.text)] = true;
    }
    return is_set;
  }

  /// Fractint clears no variable between pixels. So a name that the start reads before it sets it has the value from
  /// the pixel before, which is near the pixel's own. That is kept, unless the values would depend on the pixels'
  /// order.
  void start() {
    const ProgramText text = text_;
    const Values given = values_;
    const std::vector<bool> is_set = set_in_step();
    const auto after = [&](const Values& before) {
      for (std::size_t i = 0; i < given.size(); ++i)
        values_[i] = is_set[i] || given[i] != number(0) ? given[i] : before[i];
      text_ = text;
      statements();
      return values_;
    };
    const Values first = after(given);
    const Values second = after(first);
    if (second != first && after(second) != second) values_ = first;
  }

  /// What the step never sets keeps its number, if that is known.
  void begin_step() {
    const std::vector<bool> is_set = set_in_step();
    values_[last_statement] = number(0);
    quotients_.clear();
    for (int i = 0; i < std::ssize(values_); ++i) {
      if (is_set[i] || graph_[values_[i]].varies) values_[i] = graph_.variable(i);
    }
  }

  std::optional<double> radius() {
    const auto test = comparisons_.find(values_[last_statement]);
    if (test == comparisons_.end() || graph_[test->second.second].varies) return std::nullopt;
    const double bound = graph_[test->second.second].value.re;
    if (test->second.first == square_size_of(values_[z_variable])) return std::sqrt(bound);
    return test->second.first == call("cabs", values_[z_variable]) ? std::optional(bound) : std::nullopt;
  }

  /// A division by 0 ends the orbit. Where z takes in the quotient it does so by itself, as it is then not a number.
  void end_at_poles(Routine& routine) {
    std::vector<bool> reaches_z(graph_.size());
    reaches_z[values_[z_variable]] = true;
    for (int i = values_[z_variable]; i >= routine.first_step_node; --i) {
      const Node& node = graph_[i];
      if (reaches_z[i] && has_operand(node.op)) reaches_z[node.a] = reaches_z[node.b] = true;
    }
    for (const auto& [quotient, divisor] : quotients_) {
      if (reaches_z[quotient]) continue;
      const int is_pole = graph_.apply(Op::subtract, square_size_of(divisor), number(least_normal));
      routine.test = graph_.choose(is_pole, number(1), routine.test);
      routine.radius.reset();
    }
  }

  /// Reads another text in the middle of this one.
  template <class Read>
  int within(std::string_view other, const Read& read) {
    ProgramText own = std::exchange(text_, ProgramText(other));
    const bool was_within_bars = std::exchange(is_within_bars_, false);
    try {
      const int result = read();
      text_ = std::move(own);
      is_within_bars_ = was_within_bars;
      return result;
    } catch (const FormulaError& error) {
      own.fail(error.what());
    }
  }

  // Statements.

  /// Up to a colon or the end. Gives their number.
  int statements() {
    std::vector<Branches> open;
    int count = 0;
    for (; !text_.is_at_end() && !text_.sees(":");) {
      if (text_.take(",") || text_.take("\n")) continue;
      ++count;
      if (!branch_word(open)) {
        const int value = expression();
        values_[last_statement] = value;
      }
      if (text_.sees(")")) text_.fail("this bracket closes nothing");
      if (!text_.is_at_end() && !text_.sees(",") && !text_.sees("\n") && !text_.sees(":"))
        text_.fail("a sign, a comma or a line end is missing before this");
    }
    if (!open.empty()) throw FormulaError("this if has no endif", open.back().opening);
    return count;
  }

  /// False if the next statement is none of these.
  bool branch_word(std::vector<Branches>& open) {
    const std::string word(text_.name());
    if (word != "if" && word != "elseif" && word != "else" && word != "endif") return false;
    if (word == "if") {
      require_depth(open_branches_++);
      open.push_back({text_.span(2), values_, {}, {}});
    } else if (open.empty() || (word != "endif" && !open.back().condition)) {
      text_.fail(fmt::format("this {} belongs to no if", word), word.size());
    }
    text_.take(word);
    Branches& branches = open.back();
    if (const std::optional<int> ended = std::exchange(branches.condition, std::nullopt))
      branches.taken.emplace_back(*ended, std::exchange(values_, branches.before));
    if (word.ends_with("if") && word != "endif") {
      branches.condition = condition(expression());
      branches.before = values_;
    }
    if (word != "endif") return true;
    for (const auto& [test, values] : branches.taken | std::views::reverse) {
      for (std::size_t i = 0; i < values.size(); ++i) values_[i] = graph_.choose(test, values[i], values_[i]);
      require_depth(0);
    }
    open.pop_back();
    --open_branches_;
    return true;
  }

  void require_depth(std::size_t depth) const {
    if (depth > limits::formula_nesting)
      text_.fail(fmt::format("a formula can have at most {} levels of nesting", limits::formula_nesting));
    if (graph_.size() > limits::program_operations)
      text_.fail(fmt::format("a formula can have at most {} operations", limits::program_operations));
  }

  // Expressions. Each function reads one level of precedence, and gives its node.

  int expression() {
    int result = comparison();
    // Within bars, the first of three closes them.
    for (bool is_or = false;
         text_.take("&&") || (is_or = !(is_within_bars_ && text_.sees("|||")) && text_.take("||"));) {
      const int test = condition(result);
      const int other = truth(condition(comparison()));
      result =
          std::exchange(is_or, false) ? graph_.choose(test, number(1), other) : graph_.choose(test, other, number(0));
    }
    return result;
  }

  int comparison() {
    for (int left = sum();;) {
      if (text_.take("<=")) {
        left = compared(left, sum(), least_normal);
      } else if (text_.take(">=")) {
        left = compared(sum(), left, least_normal);
      } else if (text_.take("<")) {
        left = compared(left, sum(), 0);
      } else if (text_.take(">")) {
        left = compared(sum(), left, 0);
      } else if (text_.take("==")) {
        left = compared(graph_.apply(Op::abs, graph_.apply(Op::subtract, left, sum())), number(0), least_normal);
      } else if (text_.take("!=")) {
        left = truth(condition(graph_.apply(Op::subtract, left, sum())));
      } else {
        return left;
      }
    }
  }

  int sum() {
    for (int result = product();;) {
      const Op op = text_.sees("+") ? Op::add : Op::subtract;
      if (!text_.take("+") && !text_.take("-")) return result;
      result = graph_.apply(op, result, product());
    }
  }

  int product() {
    for (int result = power();;) {
      const Op op = text_.sees("*") ? Op::multiply : Op::divide;
      if (!text_.take("*") && !text_.take("/")) return result;
      const int right = power();
      result = graph_.apply(op, result, right);
      if (op == Op::divide && open_branches_ == 0 && graph_[right].varies) quotients_.emplace_back(result, right);
    }
  }

  int power() {
    int result = signed_operand();
    while (text_.take("^")) result = graph_.power(result, signed_operand());
    return result;
  }

  int signed_operand() {
    require_depth(++depth_);
    // Mail has broken many lines.
    while (text_.take("\n") || text_.take("+")) continue;
    const int result = !text_.take("-")      ? operand()
                       : text_.sees_number() ? number(0 - text_.take_number())
                                             : graph_.apply(Op::negate, signed_operand());
    --depth_;
    return result;
  }

  int operand() {
    if (text_.sees("(")) return bracketed();
    if (text_.sees("|")) return square_size_of(enclosed("|", "|"));
    if (text_.sees_number()) return number(text_.take_number());
    const std::string name(text_.name());
    if (name.empty())
      text_.fail(text_.is_at_end() ? "something is missing at the end" : "something is missing before this");
    if (name == "rand" || name == "srand") text_.fail("random numbers are not supported", name.size());
    const bool is_assignment = text_.sees_assignment();
    const TextSpan span = text_.span(name.size());
    text_.take(name);
    if (is_assignment) {
      text_.take("=");
      const int value = expression();
      return value_of(name) = value;
    }
    if (!text_.sees("(")) return value_of(name);
    const bool is_chosen = name.size() == 3 && name.starts_with("fn") && name[2] >= '1' && name[2] <= '4';
    const std::string function = is_chosen ? functions_[name[2] - '1'] : name;
    if (std::ranges::find(program_function_names, function) == program_function_names.end())
      throw FormulaError(fmt::format("there is no function {}", in_quotes(function)), span);
    return call(function, bracketed());
  }

  int bracketed() { return enclosed("(", ")"); }

  /// Two values in brackets are the parts of a number.
  int enclosed(std::string_view opening, std::string_view closing) {
    const TextSpan span = text_.span();
    text_.take(opening);
    const bool was_within_bars = std::exchange(is_within_bars_, closing == "|");
    int result = expression();
    if (closing == ")" && text_.take(",")) {
      const int im = graph_.apply(Op::multiply, graph_.value({0, 1}), graph_.apply(Op::re, expression()));
      result = graph_.apply(Op::add, graph_.apply(Op::re, result), im);
    }
    is_within_bars_ = was_within_bars;
    while (text_.take("\n")) continue;
    if (!text_.take(closing))
      throw FormulaError(closing == "|" ? "this bar is never closed" : "this bracket is never closed", span);
    return result;
  }

  // Nodes.

  int number(double value) { return graph_.value({value, 0}); }

  int square_size_of(int z) {
    const int re = graph_.apply(Op::re, z);
    const int im = graph_.apply(Op::im, z);
    return graph_.apply(Op::add, graph_.apply(Op::multiply, re, re), graph_.apply(Op::multiply, im, im));
  }

  /// 1 if the test is negative, and else 0.
  int truth(int test) { return graph_.choose(test, number(1), number(0)); }

  /// A test that is negative where the value's real part is not 0.
  int condition(int value) {
    const Node node = graph_[value];
    if (node.op == Op::choose && node.a == number(1) && node.b == number(0)) return node.test;
    return graph_.apply(Op::negate, graph_.apply(Op::abs, value));
  }

  /// The least slack makes equal values pass.
  int compared(int lesser, int greater, double slack) {
    const int result = truth(graph_.apply(Op::subtract, graph_.apply(Op::subtract, lesser, greater), number(slack)));
    comparisons_[result] = {lesser, greater};
    return result;
  }

  int call(std::string_view function, int argument) {
    if (const auto* const own = std::ranges::find(own_functions, function, [](const auto& row) { return row.first; });
        own != own_functions.end())
      return graph_.apply(own->second, argument);
    if (function == "sqr") {
      values_[last_square] = square_size_of(argument);
      return graph_.apply(Op::multiply, argument, argument);
    }
    if (function == "log") {
      const int test = condition(square_size_of(argument));
      return graph_.choose(test, graph_.apply(Op::log, argument), number(0));
    }
    const int outer = std::exchange(value_of("x"), argument);
    const int result = within(std::ranges::find(defined_functions, function, &Definition::first)->second,
                              [this] { return expression(); });
    value_of("x") = outer;
    return result;
  }

  ProgramText text_;
  const Functions& functions_;
  GraphBuilder graph_;
  std::map<std::string, int, std::less<>> variables_;
  Values values_;
  std::map<int, std::pair<int, int>> comparisons_;  ///< The lesser and the greater side of each.
  std::vector<std::pair<int, int>> quotients_;      ///< Of the step, outside any branch, each with its divisor.
  std::size_t open_branches_ = 0;
  std::size_t depth_ = 0;
  bool is_within_bars_ = false;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

Routine parse_program(std::string_view text, const ProgramInputs& inputs) {
  return ProgramParser(text, inputs).whole();
}

}  // namespace escapade
