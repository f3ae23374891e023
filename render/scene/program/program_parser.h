// Reads Fractint's formula language into a graph. docs/programs.md has the language.
#pragma once

#include <array>

#include "render/scene/formula/formula_spec.h"
#include "render/scene/program/routine.h"

namespace escapade {

/// What fn1 to fn4 can stand for.
inline constexpr std::array program_function_names{
    "sin",   "cos",   "tan",  "cotan", "sinh",  "cosh",  "tanh",  "cotanh", "asin", "acos", "atan", "asinh",
    "acosh", "atanh", "exp",  "log",   "sqrt",  "sqr",   "abs",   "cabs",   "conj", "flip", "real", "imag",
    "cosxx", "floor", "ceil", "trunc", "round", "ident", "recip", "zero",   "one",  "ln"};

/// What a program is run with.
struct ProgramInputs {
  Parameters values;  ///< Of the names that it does not set itself.
  Functions functions;
  std::string_view plane;  ///< Statements that come first, and may change `pixel`.
};

/// Throws FormulaError.
Routine parse_program(std::string_view text, const ProgramInputs& inputs);

}  // namespace escapade
