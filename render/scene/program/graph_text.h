// Writes graphs as text again, in what the languages of typed formulas and of programs have in common.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "render/scene/formula/graph.h"

namespace escapade {

/// The text of an input or a variable. None if it has none.
using InputText = std::function<std::optional<std::string>(const Node&)>;

/// One expression. None if it would be too long, or needs an operation that typed formulas lack.
std::optional<std::string> graph_expression(std::span<const Node> nodes, int result, const InputText& input_text);

/// Statements that end by setting `name` to the graph's result. Its inputs have their usual names, and `i` must be set.
std::string graph_statements(const Graph& graph, std::string_view name);

/// As a factor in a typed formula: 2, (-2) or (0.5 - 2i).
std::string number_text(const Point& value);

}  // namespace escapade
