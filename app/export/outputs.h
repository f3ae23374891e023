// Checks, before any work, that what a job is going to write destroys nothing. The window and the command line share
// it.
#pragma once

#include <functional>
#include <string>

#include "render/platform/atomic_file.h"

namespace escapade {

/// Which existing files an output may replace.
enum class Overwrite : std::uint8_t {
  nothing,
  renderings,  ///< Those that Escapade rendered, so that a script can be run twice.
  anything,
};

struct Output {
  std::string what;  ///< Such as "the picture".
  std::filesystem::path path;
  IfExists if_exists = IfExists::replace;
  /// Whether a file is an earlier rendering of this kind. Without it, none is.
  std::function<bool(const std::filesystem::path&)> is_rendering;
  /// The one input that it may replace, since it holds the same scene.
  std::filesystem::path own_input;
};

/// Throws InputError if two outputs are one file, if one is among `inputs`, or if one exists and must not be replaced.
/// Outputs with an empty path are passed over.
void require_safe(const std::vector<Output>& outputs, const std::vector<std::filesystem::path>& inputs = {},
                  Overwrite overwrite = Overwrite::renderings);

/// Whether it is a picture with an Escapade scene in it, and not a screenshot.
bool is_rendered_picture(const std::filesystem::path& path);

/// Names the partial files that killed runs have left in a folder, if there are any.
std::vector<std::string> warnings_about(const std::filesystem::path& folder);

}  // namespace escapade
