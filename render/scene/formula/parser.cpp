#include "render/scene/formula/parser.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/scene/formula/library.h"
#include "render/scene/formula/powers.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

/// Functions that are other functions put together, as formulas in z.
constexpr std::array<std::pair<std::string_view, std::string_view>, 16> composed_functions{
    {{"sqr", "z*z"},
     {"sinh", "-i*sin(i*z)"},
     {"cosh", "cos(i*z)"},
     {"tan", "sin(z)/cos(z)"},
     {"cot", "cos(z)/sin(z)"},
     {"sec", "1/cos(z)"},
     {"csc", "1/sin(z)"},
     {"tanh", "1 - 2/(exp(2z) + 1)"},
     {"coth", "1 + 2/(exp(2z) - 1)"},
     {"arg", "im(log(z))"},
     {"asin", "-i*asinh(i*z)"},
     {"acos", "pi/2 - asin(z)"},
     {"atan", "-i*atanh(i*z)"},
     {"asinh", "log(z + sqrt(z*z + 1))"},
     {"acosh", "log(z + sqrt(z + 1)*sqrt(z - 1))"},
     {"atanh", "(log(1 + z) - log(1 - z))/2"}}};

constexpr std::array<std::pair<std::string_view, Op>, 11> plain_functions{{{"exp", Op::exp},
                                                                           {"log", Op::log},
                                                                           {"ln", Op::log},
                                                                           {"sqrt", Op::sqrt},
                                                                           {"sin", Op::sin},
                                                                           {"cos", Op::cos},
                                                                           {"abs", Op::abs},
                                                                           {"conj", Op::conj},
                                                                           {"re", Op::re},
                                                                           {"real", Op::re},
                                                                           {"im", Op::im}}};

/// Numbers of larger or smaller exponents would leave the range of a step's other numbers.
constexpr int most_number_exponent = 1 << 20;

// NOLINTBEGIN(misc-no-recursion): the nesting has a limit, and no name of the library leads back to itself.

/// By recursive descent. Each function reads one level of precedence, and gives its node.
class Parser {
 public:
  /// `z` is the node that this name stands for.
  Parser(std::string_view text, TextSpan span, GraphBuilder& graph, int z)
      : text_(text), tokens_(tokens_of(text, span)), graph_(graph), z_(z) {}

  int whole() {
    // People copy formulas with their left side.
    if (tokens_.size() > 2 && tokens_[0].text == "z" && tokens_[1].is("=")) next_ = 2;
    const int result = sum();
    if (next().is(")")) fail("this bracket closes nothing");
    if (next().kind != Token::Kind::end) fail(fmt::format("{} is not expected here", quoted(next())));
    return result;
  }

 private:
  [[nodiscard]] const Token& next() const { return tokens_[next_]; }
  [[nodiscard]] std::string quoted(const Token& token) const {
    return in_quotes(text_.substr(token.span.first, token.span.end - token.span.first));
  }
  [[noreturn]] void fail(const std::string& sentence) const { throw FormulaError(sentence, next().span); }

  bool take(std::string_view sign) {
    if (!next().is(sign)) return false;
    ++next_;
    return true;
  }

  int sum() {
    int result = product();
    for (;;) {
      if (!take("+") && !take("-")) return result;
      const Op op = tokens_[next_ - 1].is("+") ? Op::add : Op::subtract;
      result = graph_.apply(op, result, product());
    }
  }

  /// Within bars, another bar closes them.
  [[nodiscard]] bool sees_factor() const {
    return next().kind < Token::Kind::sign || next().is("(") || (next().is("|") && !is_within_bars_);
  }

  int product() {
    int result = signed_power();
    for (bool has_divided = false;;) {
      if (take("*") || take("/")) {
        has_divided = tokens_[next_ - 1].is("/");
        result = graph_.apply(has_divided ? Op::divide : Op::multiply, result, signed_power());
      } else if (!sees_factor()) {
        return result;
      } else if (has_divided) {
        fail("it is not clear whether this is above the line or below it; add brackets, or a *");
      } else if (next().kind == Token::Kind::number && tokens_[next_ - 1].kind == Token::Kind::number) {
        fail("two numbers need a sign between them");
      } else {
        result = graph_.apply(Op::multiply, result, signed_power());
      }
    }
  }

  int signed_power() {
    if (++depth_ > limits::formula_nesting + 1)
      fail(fmt::format("a formula can have at most {} levels of nesting", limits::formula_nesting));
    if (graph_.size() > limits::formula_operations)
      fail(fmt::format("a formula can have at most {} operations", limits::formula_operations));
    int result = 0;
    if (take("-")) {
      result = graph_.apply(Op::negate, signed_power());
    } else if (take("+")) {
      result = signed_power();
    } else {
      result = operand();
      if (take("^")) result = graph_.power(result, signed_power());
    }
    --depth_;
    return result;
  }

  /// After the sign that opens it.
  int enclosed(std::string_view closing) {
    const TextSpan opening = tokens_[next_ - 1].span;
    const bool was_within_bars = std::exchange(is_within_bars_, closing == "|");
    const int result = sum();
    is_within_bars_ = was_within_bars;
    if (!take(closing))
      throw FormulaError(closing == "|" ? "this bar is never closed" : "this bracket is never closed", opening);
    return result;
  }

  int operand() {
    if (take("(")) return enclosed(")");
    if (take("|")) return composed("sqrt(re(z)^2 + im(z)^2)", enclosed("|"));
    switch (next().kind) {
      case Token::Kind::number: return number();
      case Token::Kind::name: return name(tokens_[next_++].text);
      case Token::Kind::function: return function();
      default: break;
    }
    if (next().kind != Token::Kind::end) fail(fmt::format("something is missing before {}", quoted(next())));
    if (next_ == 0) fail("a step is missing here");
    throw FormulaError(fmt::format("something is missing after {}", quoted(tokens_[next_ - 1])),
                       tokens_[next_ - 1].span);
  }

  int number() {
    Decimal value;
    try {
      value = Decimal::parse(next().text);
    } catch (const InputError& error) {
      fail(error.what());
    }
    if (value.sign() != 0 && std::abs(value.to_wide().exponent) > most_number_exponent)
      fail("this number is too large or too small");
    ++next_;
    return graph_.number(value);
  }

  int name(const std::string& text) {
    if (text == "z") return z_;
    if (text == "zprev" || text == "c") return graph_.input(text == "c" ? Op::c : Op::zprev);
    if (text == "i" || text == "pi") return graph_.atom(text == "i" ? Atom::i : Atom::pi);
    return text == "e" ? graph_.apply(Op::exp, graph_.number(1)) : graph_.atom(Atom::parameter, text);
  }

  int function() {
    const Token& token = tokens_[next_++];
    if (!take("(")) throw FormulaError(fmt::format("{0} needs brackets, as in {0}(z)", token.text), token.span);
    const int argument = enclosed(")");
    for (const auto& [id, body] : composed_functions) {
      if (id == token.text) return composed(body, argument);
    }
    const auto* const plain = std::ranges::find(plain_functions, token.text, [](const auto& row) { return row.first; });
    return graph_.apply(plain != plain_functions.end() ? plain->second : Op::im, argument);
  }

  int composed(std::string_view body, int argument) try {
    return Parser(body, {0, body.size()}, graph_, argument).whole();
  } catch (const FormulaError& error) {
    fail(error.what());
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  GraphBuilder& graph_;
  int z_;
  int depth_ = 0;
  bool is_within_bars_ = false;
};

Graph parse_expression(std::string_view text, TextSpan span) {
  GraphBuilder graph;
  return graph.graph_of(Parser(text, span, graph, graph.input(Op::z)).whole());
}

/// A last semicolon begins no further step.
std::vector<TextSpan> spans_of_steps(std::string_view text) {
  if (text.size() > limits::formula_bytes)
    throw FormulaError(fmt::format("a formula can have at most {} KiB of text", limits::formula_bytes >> 10), {});
  std::vector<TextSpan> spans;
  for (std::size_t first = 0; spans.empty() || text.find_first_not_of(" \t\r\n", first) < text.size();) {
    spans.push_back({first, std::min(text.find(';', first), text.size())});
    first = spans.back().end + 1;
  }
  return spans;
}

std::string_view part_of(std::string_view text, TextSpan span) {
  return text.substr(span.first, span.end - span.first);
}

/// Whether it is letters in words, as names are, and has no z.
bool looks_like_name(std::string_view step) {
  const auto is_letter = [](char letter) { return std::isalpha(static_cast<unsigned char>(letter)) != 0; };
  return step.find_first_of("zZ+*/^(") == std::string_view::npos && std::ranges::count_if(step, is_letter) > 2;
}

void parse_step(std::string_view text, TextSpan span, std::vector<Graph>& steps) {
  const std::string_view step = part_of(text, span);
  if (const NamedPower* const name = power_named(step)) {
    const std::string expression = expression_of({2, name->folds});
    steps.push_back(parse_expression(expression, {0, expression.size()}));
  } else if (const LibraryFormula* const known = library_formula(step)) {
    std::ranges::move(parse_steps(known->text), std::back_inserter(steps));
  } else if (looks_like_name(step)) {
    throw FormulaError(fmt::format("no formula is called {}; 'escapade list formulas' names them", in_quotes(step)),
                       span);
  } else {
    steps.push_back(parse_expression(text, span));
    if (!steps.back().has(Op::z)) throw FormulaError("a step must have z in it", span);
  }
}

}  // namespace

std::vector<Graph> parse_steps(std::string_view text) {
  std::vector<Graph> steps;
  std::size_t operations = 0;
  for (const TextSpan span : spans_of_steps(text)) {
    const std::size_t before = steps.size();
    parse_step(text, span, steps);
    for (std::size_t i = before; i < steps.size(); ++i) operations += steps[i].nodes.size();
    if (steps.size() > limits::formula_steps)
      throw FormulaError(fmt::format("a formula can have at most {} steps", limits::formula_steps), span);
    if (operations > limits::formula_operations)
      throw FormulaError(fmt::format("a formula can have at most {} operations", limits::formula_operations), span);
  }
  return steps;
}

// NOLINTEND(misc-no-recursion)

Graph parse_start(std::string_view text) {
  const std::vector<TextSpan> spans = spans_of_steps(text);
  const TextSpan whole{0, text.size()};
  Graph start = parse_expression(text, spans[0]);
  if (spans.size() > 1 || start.has(Op::z) || start.has(Op::zprev))
    throw FormulaError("the start is one expression in c, without z", whole);
  if (start.nodes.size() > limits::formula_operations)
    throw FormulaError(fmt::format("a formula can have at most {} operations", limits::formula_operations), whole);
  return start;
}

std::optional<std::string> with_names_raised(std::string_view text, int power) {
  std::string result;
  bool has_names = false;
  for (const TextSpan span : spans_of_steps(text)) {
    const NamedPower* const name = power_named(part_of(text, span));
    has_names = has_names || name != nullptr;
    if (span.first > 0) result += name != nullptr ? "; " : ";";
    result += name != nullptr ? step_text({power, name->folds}) : part_of(text, span);
  }
  return has_names ? std::optional(result) : std::nullopt;
}

}  // namespace escapade
