// Checks, before any work, that what a job is going to write destroys nothing. The window and the command line share
// it.
#pragma once

#include <string>

#include "render/platform/atomic_file.h"

namespace escapade {

struct Output {
  std::string what;  ///< Such as "the picture".
  std::filesystem::path path;
  IfExists if_exists = IfExists::replace;
};

/// Throws InputError if two outputs are one file, if one is among `inputs`, or if one exists and must not be replaced.
/// Outputs with an empty path are passed over.
void require_safe(const std::vector<Output>& outputs, const std::vector<std::filesystem::path>& inputs = {});

/// Names the partial files that killed runs have left in a folder, if there are any.
std::vector<std::string> warnings_about(const std::filesystem::path& folder);

}  // namespace escapade
