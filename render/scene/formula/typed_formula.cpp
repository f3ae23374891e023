#include "render/scene/formula/typed_formula.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/scene/formula/parser.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr long constant_bits = 256;

/// From the slope of log |f| between three sizes of z, on both sides of 0. That sees through terms that cancel.
std::optional<PowerLaw> measure_power_law(BigStep& step) {
  constexpr int octaves = 20;
  const BigComplex other(normalised(ordinary_c), step.bits());
  std::vector<double> log2_sizes;
  for (const double side : {1, -1}) {
    for (int k = 1; k <= 3; ++k) {
      if (!step.take({shifted(wide(0.8 * side, 0.6 * side), k * octaves), step.bits()}, other, other)) return {};
      log2_sizes.push_back(log2_abs(step.result().to_wide()));
    }
  }
  const double degree = (log2_sizes[2] - log2_sizes[1]) / octaves;
  for (const std::size_t i : {0, 3, 4}) {
    if (std::abs((log2_sizes[i + 1] - log2_sizes[i]) / octaves - degree) > 0.01) return {};
  }
  return PowerLaw{degree, log2_sizes[2] - 3 * octaves * degree};
}

/// An exponent starts where its set is worth seeing, and any other parameter where it changes a formula a little.
Point usual_value(const Graph& graph, int parameter) {
  const bool is_exponent = std::ranges::any_of(graph.nodes, [&](const Node& node) {
    return node.op == Op::multiply && (node.a == parameter || node.b == parameter) &&
           graph.nodes[node.a + node.b - parameter].op == Op::log;
  });
  return {Decimal::parse(is_exponent ? "2.5" : "0.5"), {}};
}

Graph read_start(std::string_view text) try { return parse_start(text); } catch (const FormulaError& error) {
  throw InputError(fmt::format("in the start {}: {}", in_quotes(text), error.what()));
}

}  // namespace

TypedFormula::TypedFormula(FormulaSpec spec) : spec_(std::move(spec)), graphs_(parse_steps(spec_.text)) {
  if (spec_.converge != 0 && !(spec_.converge >= limits::least_converge && spec_.converge <= limits::most_converge)) {
    throw InputError(fmt::format("converge must be none, or from {} to {}, not {}", limits::least_converge,
                                 limits::most_converge, spec_.converge));
  }
  graphs_.push_back(read_start(spec_.start));
  adopt_parameters();
  for (const Graph& graph : graphs_) add_step(graph);
}

void TypedFormula::adopt_parameters() {
  const Parameters given = std::exchange(spec_.parameters, {});
  for (const Graph& graph : graphs_) {
    for (int i = 0; i < std::ssize(graph.nodes); ++i) {
      const Node& node = graph.nodes[i];
      if (node.op != Op::constant || node.atom != Atom::parameter) continue;
      const Point value = given.contains(node.text) ? given.at(node.text) : usual_value(graph, i);
      if (!(norm(value.to_complex()) <= limits::coordinate * limits::coordinate))
        throw InputError(fmt::format("the parameter {} must lie within {:.0f} of 0", node.text, limits::coordinate));
      spec_.parameters.try_emplace(node.text, value);
    }
  }
}

/// A slot is taken when its value is made, and is free again after the last instruction that reads it.
void TypedFormula::add_step(const Graph& graph) {
  const TextSpan whole{0, spec_.text.size()};
  BigStep step(graph, spec_.parameters, constant_bits);
  if (!step.has_finite_constants()) throw FormulaError("it divides by 0, or has a number that is too large", whole);
  const std::optional<PowerLaw>& law = power_laws_.emplace_back(measure_power_law(step));
  steps_.push_back({static_cast<std::uint32_t>(instructions_.size()), static_cast<std::uint32_t>(graph.nodes.size()),
                    law && law->degree > 1.05 ? static_cast<float>(law->degree) : 0});

  std::vector<std::size_t> last_reader(graph.nodes.size(), graph.nodes.size());
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    if (has_operand(graph.nodes[i].op)) last_reader[graph.nodes[i].a] = last_reader[graph.nodes[i].b] = i;
  }
  std::array<std::size_t, most_slots> free_from{};
  std::uint32_t kept = 0;
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    const Node& node = graph.nodes[i];
    if (!node.varies) {
      instructions_.push_back({Op::constant, 0, node.is_real, 0, 0, static_cast<std::uint16_t>(constants_.size())});
      constants_.push_back(step.value(static_cast<int>(i)).to_wide());
      continue;
    }
    auto* const slot = std::ranges::find_if(free_from, [i](std::size_t from) { return from <= i; });
    if (slot == free_from.end())
      throw FormulaError(
          fmt::format("a step can hold at most {} values at once; nest its terms, as in 1 + z(2 + z(3 + z))",
                      most_slots),
          whole);
    *slot = last_reader[i];
    instructions_.push_back({node.op, static_cast<std::uint8_t>(slot - free_from.begin()), node.is_real,
                             static_cast<std::uint16_t>(node.a), static_cast<std::uint16_t>(node.b),
                             static_cast<std::uint16_t>(kept)});
    kept += numbers_kept(node.op);
  }
  row_length_ = std::max(row_length_, kept);
}

bool TypedFormula::has(Op op) const {
  return std::any_of(graphs_.begin(), graphs_.end() - 1, [op](const Graph& graph) { return graph.has(op); });
}

bool TypedFormula::is_holomorphic() const { return std::ranges::all_of(graphs_, &Graph::is_holomorphic); }

}  // namespace escapade
