#include "render/io/names.h"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>

#include <charconv>

#include "render/io/numbers.h"
#include "render/io/text.h"
#include "render/scene/errors.h"
#include "render/scene/limits.h"

namespace escapade {

std::size_t index_of_name(std::span<const char* const> names, std::string_view text, std::string_view what) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (lowercase(trim(text)) == names[i]) return i;
  }
  throw InputError(
      fmt::format("{} must be one of {}, not {}", what, fmt::join(names.begin(), names.end(), ", "), in_quotes(text)));
}

std::uint32_t parse_formula_name(std::string_view text, std::string_view what) {
  std::array<const char*, named_formulas.size()> ids{};
  std::ranges::transform(named_formulas, ids.begin(), &NamedFormula::id);
  return named_formulas[index_of_name(ids, replaced(replaced(trim(text), " ", "-"), "_", "-"), what)].folds;
}

std::uint32_t parse_folds(std::string_view text, std::string_view what) {
  std::uint32_t folds = 0;
  for (const char letter : trim(text)) {
    const std::size_t place = fold_letters.find(letter);
    if (place == std::string_view::npos)
      throw InputError(fmt::format("{} must be some of the letters {}, not {}", what, fold_letters, in_quotes(text)));
    folds |= 1U << place;
  }
  return folds;
}

Colour parse_colour(std::string_view text, std::string_view what) {
  unsigned value = 0;
  if (text.size() != 7 || text[0] != '#' ||
      std::from_chars(text.data() + 1, text.data() + 7, value, 16).ptr != text.data() + 7) {
    throw InputError(fmt::format("{} must be a colour such as \"#ff8000\", not {}", what, in_quotes(text)));
  }
  return {static_cast<std::uint8_t>(value >> 16), static_cast<std::uint8_t>(value >> 8),
          static_cast<std::uint8_t>(value)};
}

std::string colour_text(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::optional<std::int64_t> parse_iterations(std::string_view text) {
  if (lowercase(trim(text)) == "auto") return std::nullopt;
  return parse_whole(text, "iterations", {1, limits::iterations});
}

Size parse_size(std::string_view text) {
  const std::string lower = lowercase(plain_signs(text));
  const std::vector<std::string_view> parts = split(lower, 'x');
  if (parts.size() != 2) throw InputError(fmt::format("the size must be like 1920x1080, not {}", in_quotes(text)));
  const auto side = [](std::string_view part, const char* what) {
    return static_cast<int>(parse_whole(part, what, {1, limits::side}));
  };
  return {side(parts[0], "the width"), side(parts[1], "the height")};
}

}  // namespace escapade
