// What `render` is asked to write. Everything here throws InputError.
#pragma once

#include "app/cli/arguments.h"
#include "app/export/picture_export.h"

namespace escapade {

/// From --paper or --size. None without either.
std::optional<Size> asked_size(const Arguments& arguments);

constexpr Size usual_size{1920, 1080};

/// One for each FILE, or one if there is none. `scene_of` opens the FILE of that index, for a picture of that size.
std::vector<PictureJob> picture_jobs(const Arguments& arguments,
                                     const std::function<Scene(std::size_t, Size)>& scene_of);

/// That no output is another, or one of `inputs`, or a file that it must not replace.
void require_safe_pictures(const std::vector<PictureJob>& jobs, const Arguments& arguments,
                           const std::vector<std::filesystem::path>& inputs);

}  // namespace escapade
