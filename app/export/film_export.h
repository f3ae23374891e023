// Writes a film as a video or as numbered PNGs.
#pragma once

#include <filesystem>

#include "app/export/film.h"
#include "render/engine/planner.h"

namespace escapade {

/// From `first` up to but not including `end`, counted from 0.
struct FrameRange {
  int first = 0;
  int end = 0;
};

/// "A:B", where either may be left out. An end past the film's is cut to it. Throws InputError.
FrameRange parse_frame_range(std::string_view text, int frames);

/// Where a frame goes, if `output` asks for PNGs: it is a folder, has no extension, or ends in .png. A "%05d" in the
/// name stands for the number; otherwise the number is added.
std::optional<std::filesystem::path> frame_path(const std::filesystem::path& output, int frame);

/// PNGs that an earlier run of the same film left are kept. Gives the number of frames rendered.
int export_film(Backend& backend, const EngineOptions& options, const Film& film, FrameRange range,
                const std::filesystem::path& output, const Watcher& watcher);

}  // namespace escapade
