// How a number in a panel answers to dragging and typing.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace escapade {

enum class Taper : std::uint8_t { linear, logarithmic };

struct Bounds {
  double least;
  double most;
};

struct NumberRange {
  double low;  ///< A drag stays between these two.
  double high;
  const char* format;  ///< For printf. It is never the user's text.
  Taper taper = Taper::linear;
  double step = 0;                ///< Values are multiples of this, unless it is 0.
  std::optional<Bounds> typable;  ///< Where more can be typed than dragged to.

  /// Not rounded, so that small moves add up.
  [[nodiscard]] double dragged(double value, double pixels) const;
  /// To the digits that a fine drag can tell apart.
  [[nodiscard]] double rounded(double value) const;
  /// Throws InputError, naming the number as `what`.
  [[nodiscard]] double typed(std::string_view text, std::string_view what) const;
  /// From 0 at `low` to 1 at `high`.
  [[nodiscard]] double share(double value) const;
};

}  // namespace escapade
