#include "render/io/text/names.h"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>

#include <charconv>
#include <numeric>
#include <utility>

#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/errors.h"
#include "render/scene/limits.h"

namespace escapade {

namespace {

/// The fewest letters to add, drop or change that turn one word into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t changed = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({changed, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view nearest_word(std::string_view text, const std::vector<std::string_view>& known) {
  const auto distance = [word = lowercase(text)](std::string_view other) { return edit_distance(word, other); };
  const std::string_view nearest = std::ranges::min(known, {}, distance);
  return distance(nearest) <= (nearest.size() + 1) / 3 ? nearest : "";
}

bool parse_switch(std::string_view text, std::string_view what) {
  return index_of_name(std::array{"true", "false"}, text, what) == 0;
}

std::size_t index_of_name(std::span<const char* const> names, std::string_view text, std::string_view what) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (lowercase(trim(text)) == names[i]) return i;
  }
  throw InputError(
      fmt::format("{} must be one of {}, not {}", what, fmt::join(names.begin(), names.end(), ", "), in_quotes(text)));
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

Stop parse_stop(std::string_view position, std::string_view colour) {
  constexpr std::size_t opaque_length = 7;
  std::uint8_t opacity = 255;
  const char* const end = colour.data() + colour.size();
  if (colour.size() == opaque_length + 2 && std::from_chars(&colour[opaque_length], end, opacity, 16).ptr == end)
    colour.remove_suffix(2);
  return {parse_real(position, "a stop's position"), parse_colour(colour, "a stop's colour"), opacity};
}

std::string colour_text(const Stop& stop) {
  return stop.opacity == 255 ? colour_text(stop.colour)
                             : fmt::format("{}{:02x}", colour_text(stop.colour), stop.opacity);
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
