// The lines of a text, with the questions by which a format recognises its own.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace escapade {

struct Line {
  std::string_view text;  ///< Trimmed.
  std::string_view key;   ///< Before an equals sign; empty if there is none.
  std::string lower;
};

/// Without empty lines. Comments, which start with # or a semicolon, are left out too.
class Lines {
 public:
  using Words = std::initializer_list<std::string_view>;

  explicit Lines(std::string_view text);

  template <class Test>
  [[nodiscard]] bool any(const Test& test) const {
    return std::ranges::any_of(lines_, test);
  }

  /// Each asks whether any line does so for any of the words. Only `sets` minds the letter case.
  [[nodiscard]] bool starts(Words starts) const;
  [[nodiscard]] bool holds(Words parts) const;
  [[nodiscard]] bool sets(Words keys) const;

  /// With the comments.
  [[nodiscard]] std::string_view whole_text() const { return text_; }

 private:
  std::string_view text_;
  std::vector<Line> lines_;
};

}  // namespace escapade
