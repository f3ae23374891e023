// The key frames of a film.
#pragma once

#include "render/scene/scene.h"

namespace escapade {

enum class Easing : std::uint8_t { linear, smooth };
constexpr std::array<const char*, 2> easing_names{"linear", "smooth"};

struct Key {
  Scene scene;
  double time = 0;                 ///< In seconds from the start of the film.
  Easing easing = Easing::smooth;  ///< Whether the film comes to rest here, or passes at full speed.

  bool operator==(const Key&) const = default;
};

/// In order of time.
using Storyboard = std::vector<Key>;

constexpr std::size_t most_keys = 500;
constexpr double longest_film = 86400;

}  // namespace escapade
