// Reads the text of a formula into graphs. docs/formulas.md has the language.
#pragma once

#include <optional>

#include "render/scene/formula/graph.h"
#include "render/scene/formula/tokens.h"

namespace escapade {

/// One for each step. A step is an expression, or the name of a formula. Throws FormulaError.
std::vector<Graph> parse_steps(std::string_view text);

/// z0 of the parameter plane, in terms of c. Throws FormulaError.
Graph parse_start(std::string_view text);

/// The same text with each step that names a power and its folds raised to `power`. None if it has no such step.
std::optional<std::string> with_names_raised(std::string_view text, int power);

}  // namespace escapade
