// Divides a film into runs of frames that share their samples.
#pragma once

#include "app/export/film.h"
#include "render/engine/still/key_frame.h"

namespace escapade {

/// Frames that are all drawn from one key frame, which covers the widest of them.
struct FilmRun {
  int first = 0;
  int end = 0;
  int widest = 0;
  std::optional<Lattice> lattice;  ///< None if sharing would not pay, and each frame is rendered on its own.
  int generation = 0;              ///< How many runs just before this one hand samples down to it.
};

/// The run after `previous`. The one before the first is empty.
FilmRun next_run(const Film& film, const FilmRun& previous, const std::stop_token& stop);

}  // namespace escapade
