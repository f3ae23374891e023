#include "app/export/outputs.h"

#include <fmt/format.h>

#include "render/scene/errors.h"

namespace escapade {

namespace fs = std::filesystem;

void require_safe(const std::vector<Output>& outputs, const std::vector<fs::path>& inputs) {
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    if (output->path.empty() || output->if_exists == IfExists::take_new_name) continue;
    std::error_code ignored;
    if (output->if_exists == IfExists::refuse && fs::exists(fs::symlink_status(output->path, ignored)))
      throw InputError(fmt::format("{} exists already; choose another name", output->path.string()));
    for (const fs::path& input : inputs) {
      if (are_same_file(input, output->path))
        throw InputError(
            fmt::format("{} would overwrite the input {}; choose another name", output->what, input.string()));
    }
    for (auto other = outputs.begin(); other != output; ++other) {
      if (!other->path.empty() && are_same_file(other->path, output->path)) {
        throw InputError(fmt::format("{} and {} need different names, but {} and {} are the same file", other->what,
                                     output->what, other->path.string(), output->path.string()));
      }
    }
  }
}

std::vector<std::string> warnings_about(const fs::path& folder) {
  std::vector<std::string> warnings;
  for (const fs::path& path : abandoned_files(folder)) {
    std::error_code ignored;
    warnings.push_back(
        fmt::format("a run that was killed left the unfinished file {} ({:.1f} MB), which can be deleted",
                    path.string(), 1e-6 * static_cast<double>(fs::file_size(path, ignored))));
  }
  return warnings;
}

}  // namespace escapade
