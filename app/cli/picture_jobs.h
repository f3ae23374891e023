// What `render` is asked to write. Everything here throws InputError.
#pragma once

#include "app/cli/arguments.h"
#include "app/export/picture_export.h"

namespace escapade {

/// None without --paper.
std::optional<Size> paper_size_from(const Arguments& arguments);

/// One for each FILE, or one if there is none. `scene_of` opens the FILE of that index.
std::vector<PictureJob> picture_jobs(const Arguments& arguments, Size size,
                                     const std::function<Scene(std::size_t)>& scene_of);

/// That no output is another, or a FILE, or one of `palettes`.
void require_safe_pictures(const std::vector<PictureJob>& jobs, const Arguments& arguments,
                           const std::vector<std::filesystem::path>& palettes);

}  // namespace escapade
