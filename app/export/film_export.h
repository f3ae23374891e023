// Writes a film as a video or as numbered PNGs.
#pragma once

#include <filesystem>

#include "app/export/film.h"
#include "render/engine/planner.h"
#include "render/platform/atomic_file.h"

namespace escapade {

/// From `first` up to but not including `end`, counted from 0.
struct FrameRange {
  int first = 0;
  int end = 0;
};

/// "A:B", where either may be left out. An end past the film's is cut to it. Throws InputError.
FrameRange parse_frame_range(std::string_view text, int frames);

struct FilmJob {
  Film film;
  FrameRange range;
  std::filesystem::path output;  ///< A video, or what FrameNames takes.
  IfExists if_exists = IfExists::replace;
};

/// Throws InputError if the job would overwrite one of `inputs`, or anything that it must not replace. Gives what the
/// user should know before it starts.
std::vector<std::string> check_film(const FilmJob& job, const std::vector<std::filesystem::path>& inputs = {});

/// PNGs that an earlier run of the same film left are kept. Gives the number of frames rendered.
int export_film(Backend& backend, const EngineOptions& options, const FilmJob& job, const Watcher& watcher);

}  // namespace escapade
