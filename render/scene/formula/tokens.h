// Splits the text of a formula into numbers, names and signs.
#pragma once

#include <vector>

#include "render/scene/errors.h"

namespace escapade {

/// In bytes.
struct TextSpan {
  std::size_t first = 0;
  std::size_t end = 0;
};

/// A mistake at a place in the text of a formula.
struct FormulaError : InputError {
  FormulaError(const std::string& sentence, TextSpan where) : InputError(sentence), span(where) {}

  TextSpan span;
};

struct Token {
  enum class Kind : std::uint8_t { number, function, name, sign, end };

  Kind kind;
  std::string text;  ///< In lower case and plain ASCII.
  TextSpan span;

  [[nodiscard]] bool is(std::string_view sign) const { return kind == Kind::sign && text == sign; }
};

/// The part of `text` within `span`. The last token is the end. Throws FormulaError.
std::vector<Token> tokens_of(std::string_view text, TextSpan span);

}  // namespace escapade
