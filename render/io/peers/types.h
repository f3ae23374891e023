// The built-in formulas of other programs, as texts in Escapade's two languages.
#pragma once

#include <functional>

#include "render/scene/formula/formula.h"

namespace escapade {

enum class Peer : std::uint8_t { fractint, xaos, kalles, gnofract, ultra_fractal, fractadyne };

/// A name in braces stands for a value from the file.
struct FormulaType {
  Peer peer;
  /// In lower case. Where the Julia set is a type of its own, its name follows a bar.
  std::string_view names;
  /// A typed formula. If it has a colon, it is a program in z and c instead: further statements for the start, and then
  /// those of the step. They end in a test, or else in a comma.
  std::string_view text;
  std::string_view usual;  ///< What the file may leave out, in the peer's own words.
  std::string_view start;  ///< The first z in the Mandelbrot set, if the peer's rule does not give it.

  [[nodiscard]] bool is_julia_name(std::string_view name) const;
};

/// Null if the peer has no such type, or Escapade lacks it.
const FormulaType* find_type(Peer peer, std::string_view name);
std::span<const FormulaType> formula_types();

/// The text with each name in braces replaced.
std::string filled(std::string_view text, const std::function<std::string(std::string_view)>& value_of);

/// The value of `key` among words such as "a=1 b=2". Empty if it is not there.
std::string_view usual_value(std::string_view usual, std::string_view key);

/// A type's program, made whole for both sets: it begins at `start` or at a Julia set's pixel, and gets `test` if it
/// has none.
std::string whole_program(std::string_view text, std::string_view start, std::string_view test);

/// For a spec whose text is a type's, with all its values put in but any {bailout}, which is `square`.
Formula formula_of_type(FormulaSpec spec, double square);

}  // namespace escapade
