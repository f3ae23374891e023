// Changes to a strip of key frames. Each keeps them in order of time.
#pragma once

#include <algorithm>

#include "render/io/native/film_file.h"
#include "render/scene/storyboard.h"

namespace escapade {

constexpr double usual_key_gap = 4;
constexpr double least_key_gap = 0.1;

/// Throws InputError if there is no room.
inline void add_key(Storyboard& keys, const Scene& scene) {
  const double time = keys.empty() ? 0 : keys.back().time + usual_key_gap;
  require_within(static_cast<double>(keys.size() + 1), 1, most_keys, "the number of key frames");
  require_within(time, 0, longest_film, "the time of a key frame");
  Storyboard longer = keys;
  longer.push_back({scene, time});
  // Long palettes and coordinates can fill a file before that.
  write_film(longer);
  keys = std::move(longer);
}

/// Those after it move along with it.
inline void set_key_time(Storyboard& keys, std::size_t index, double time) {
  const double earliest = index == 0 ? 0 : keys[index - 1].time + least_key_gap;
  const double change = std::min(std::max(time, earliest) - keys[index].time, longest_film - keys.back().time);
  for (; index < keys.size(); ++index) keys[index].time = std::round(1000 * (keys[index].time + change)) / 1000;
}

/// With the next one. The times stay where they are.
inline void swap_keys(Storyboard& keys, std::size_t index) { std::swap(keys[index].scene, keys[index + 1].scene); }

/// Those after it close the gap.
inline void remove_key(Storyboard& keys, std::size_t index) {
  const double time = keys[index].time;
  keys.erase(keys.begin() + static_cast<std::ptrdiff_t>(index));
  if (index < keys.size()) set_key_time(keys, index, time);
}

}  // namespace escapade
