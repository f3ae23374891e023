#include "render/scene/program/graph_text.h"

#include <fmt/format.h>

#include "render/scene/limits.h"

namespace escapade {
namespace {

std::string leaf_text(const Node& node) {
  if (node.op != Op::constant) return node.op == Op::z ? "z" : node.op == Op::c ? "c" : "zprev";
  if (node.atom == Atom::value) return fmt::format("({} + {}*i)", node.value.re, node.value.im);
  return node.atom == Atom::i ? "i" : node.atom == Atom::pi ? "pi" : node.text;
}

std::string operation_text(const Node& node, const std::string& a, const std::string& b) {
  constexpr std::array signs{"+", "-", "*", "/"};
  constexpr std::array functions{"-", "conj", "real", "imag", "abs", "exp", "ln", "sqrt", "sin", "cos"};
  const auto place_after = [&node](Op first) { return static_cast<int>(node.op) - static_cast<int>(first); };
  if (node.op == Op::multiply && node.a == node.b) return fmt::format("({}^2)", a);
  if (has_two_operands(node.op)) return fmt::format("({} {} {})", a, signs.at(place_after(Op::add)), b);
  return fmt::format("({}({}))", functions.at(place_after(Op::negate)), a);
}

/// A program's logarithm is a choice, which makes that of 0 be 0.
bool is_guarded_log(std::span<const Node> nodes, const Node& node) {
  return node.op == Op::choose && nodes[node.a].op == Op::log && nodes[node.test].op == Op::negate;
}

}  // namespace

std::optional<std::string> graph_expression(std::span<const Node> nodes, int result, const InputText& input_text) {
  std::vector<bool> is_needed(result + 1);
  is_needed[result] = true;
  for (int i = result; i >= 0; --i) {
    if (is_needed[i] && has_operand(nodes[i].op)) is_needed[nodes[i].a] = is_needed[nodes[i].b] = true;
  }
  std::vector<std::string> texts(result + 1);
  for (int i = 0; i <= result; ++i) {
    const Node& node = nodes[i];
    if (!is_needed[i]) continue;
    if (node.op >= Op::floor && !is_guarded_log(nodes, node)) return std::nullopt;
    const std::optional<std::string> text = node.op == Op::choose  ? texts[node.a]
                                            : has_operand(node.op) ? operation_text(node, texts[node.a], texts[node.b])
                                            : node.varies          ? input_text(node)
                                                                   : leaf_text(node);
    if (!text || text->size() > limits::formula_bytes / 8) return std::nullopt;
    texts[i] = *text;
  }
  return texts[result];
}

std::string graph_statements(const Graph& graph, std::string_view name) {
  std::string text;
  const auto held = [](std::size_t index) { return fmt::format("_{}", index); };
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    const Node& node = graph.nodes[i];
    text += fmt::format("{} = {}\n", held(i),
                        has_operand(node.op) ? operation_text(node, held(node.a), held(node.b)) : leaf_text(node));
  }
  return fmt::format("{}{} = {}\n", text, name, held(graph.nodes.size() - 1));
}

std::string number_text(const Point& value) {
  if (value.im.sign() == 0) return value.re.sign() < 0 ? fmt::format("({})", value.re.text()) : value.re.text();
  return fmt::format("({})", complex_text(value, &Decimal::text));
}

}  // namespace escapade
