// Places as people type them on forums, in books and on web pages. docs/files.md has the rules.
#pragma once

#include "render/io/document.h"

namespace escapade {

/// What a text says. Any of it may be missing.
struct TypedPlace {
  std::optional<Decimal> re;
  std::optional<Decimal> im;
  std::optional<Point> c;
  std::optional<Point> unlabelled_point;
  std::optional<Decimal> zoom;
  std::optional<double> rotation;
  std::optional<std::int64_t> iterations;
  std::vector<std::string> warnings;
};

enum class Repeats : std::uint8_t { refuse, first_wins };

/// Throws InputError for a value that cannot be read, or read in only one way. A width is fitted to `size`.
TypedPlace find_place(std::string_view text, Size size, Repeats repeats);

/// Throws InputError unless the text gives a whole point.
Document read_typed_place(std::string_view text, const OpenContext& context);

/// The formula that the text speaks of, or z^2. Throws InputError if that is not clear.
Formula formula_named_in(std::string_view text);

}  // namespace escapade
