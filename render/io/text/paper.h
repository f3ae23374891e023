// The sizes of prints.
#pragma once

#include <algorithm>
#include <array>

#include "render/scene/view.h"

namespace escapade {

/// Throws InputError if it is past the limits.
void check_dots_per_inch(double dots_per_inch);

/// In millimetres.
struct Paper {
  double width;
  double height;

  [[nodiscard]] Paper upright() const { return {std::min(width, height), std::max(width, height)}; }
  [[nodiscard]] Paper sideways() const { return {upright().height, upright().width}; }
  /// Throws InputError if that is past the limits.
  [[nodiscard]] Size pixels(double dots_per_inch) const;
};

constexpr std::array<const char*, 9> paper_names{"A5", "A4", "A3", "A2", "A1", "A0", "Letter", "Legal", "Tabloid"};

/// One of those names, which lies sideways, or a size such as "40x30cm", "400 x 300 mm" or "16x20in". Throws
/// InputError.
Paper parse_paper(std::string_view text);

}  // namespace escapade
