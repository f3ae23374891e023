// The key frames of a film.
#pragma once

#include "render/scene/scene.h"

namespace escapade {

struct Key {
  Scene scene;
  double time = 0;  ///< In seconds from the start of the film.

  bool operator==(const Key&) const = default;
};

/// In order of time.
using Storyboard = std::vector<Key>;

constexpr std::size_t most_keys = 500;
constexpr double longest_film = 86400;

}  // namespace escapade
