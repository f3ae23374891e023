// Ready-made pairs of a driver and a shading: what --colouring names, and what the C key steps through.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "render/scene/look.h"

namespace escapade {

struct Colouring {
  const char* name;
  Driver driver;
  Shading shading;
};

inline constexpr std::array colourings{
    Colouring{"smooth", Driver::count, Shading::none},        Colouring{"histogram", Driver::histogram, Shading::none},
    Colouring{"distance", Driver::count, Shading::filaments}, Colouring{"relief", Driver::count, Shading::relief},
    Colouring{"stripes", Driver::stripes, Shading::none},     Colouring{"trap", Driver::trap, Shading::none},
    Colouring{"bands", Driver::bands, Shading::none},         Colouring{"two-tone", Driver::two_tone, Shading::none}};

inline void set_colouring(Look& look, const Colouring& colouring) {
  look.driver = colouring.driver;
  look.shading = colouring.shading;
}

/// A look that is none of them counts as the first.
inline const Colouring& colouring_after(const Look& look) {
  const auto* const found = std::ranges::find_if(colourings, [&look](const Colouring& colouring) {
    return colouring.driver == look.driver && colouring.shading == look.shading;
  });
  const auto place = static_cast<std::size_t>(found == colourings.end() ? 0 : found - colourings.begin());
  return colourings[(place + 1) % colourings.size()];
}

}  // namespace escapade
