// The text of a program, as its parser reads it: in lower case, and without blanks, comments or joined line ends.
#pragma once

#include <string>
#include <vector>

#include "render/scene/formula/tokens.h"

namespace escapade {

/// A program has a colon between its start and its step, and a typed formula has none.
bool is_program_text(std::string_view text);

class ProgramText {
 public:
  /// Throws FormulaError.
  explicit ProgramText(std::string_view source);

  struct Name {
    std::string text;
    bool is_set_in_step;
  };

  /// Each use of a name that is no function's.
  [[nodiscard]] std::vector<Name> names() const;

  [[nodiscard]] bool is_at_end() const { return at_ == text_.size(); }
  [[nodiscard]] bool sees(std::string_view piece) const {
    return std::string_view(text_).substr(at_).starts_with(piece);
  }
  /// Moves past it, if it is next.
  bool take(std::string_view piece);

  /// The name that is next, or an empty one.
  [[nodiscard]] std::string_view name() const { return name_at(at_); }
  /// Whether a name is next, and then a single equals sign.
  [[nodiscard]] bool sees_assignment() const { return !name().empty() && is_assignment_at(at_ + name().size()); }
  [[nodiscard]] bool sees_number() const;
  double take_number();

  /// In the source, for that many of the next letters.
  [[nodiscard]] TextSpan span(std::size_t length = 1) const;
  [[noreturn]] void fail(const std::string& sentence, std::size_t length = 1) const;

 private:
  [[nodiscard]] std::string_view name_at(std::size_t first) const;
  [[nodiscard]] bool is_assignment_at(std::size_t place) const;
  [[nodiscard]] std::size_t end_of_number(std::size_t first) const;

  std::string text_;
  std::vector<std::size_t> places_;  ///< Of each letter in the source, and of its end.
  std::size_t at_ = 0;
};

}  // namespace escapade
