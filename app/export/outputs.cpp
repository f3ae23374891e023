#include "app/export/outputs.h"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "render/io/images/picture_info.h"
#include "render/scene/errors.h"

namespace escapade {

namespace fs = std::filesystem;

namespace {

/// Screenshots without a mark are known by their names, such as escapade-2031-04-09-154502.png.
bool has_screenshot_name(const fs::path& path) {
  std::string name = path.filename().string();
  std::ranges::replace_if(name, [](char letter) { return letter >= '0' && letter <= '9'; }, '0');
  return name.starts_with("escapade-0000-00-00-000000");
}

void require_replaceable(const Output& output, Overwrite overwrite) {
  std::error_code ignored;
  if (output.if_exists == IfExists::refuse && fs::exists(fs::symlink_status(output.path, ignored)))
    throw InputError(fmt::format("{} exists already; choose another name", output.path.string()));
  // A stream is added to, not replaced, and an empty file has nothing to lose.
  const bool holds_data =
      !is_open_stream(output.path) && fs::is_regular_file(output.path, ignored) && !fs::is_empty(output.path, ignored);
  if (!holds_data || overwrite == Overwrite::anything || (output.is_rendering && output.is_rendering(output.path)))
    return;
  throw InputError(
      fmt::format("{} would replace {}, which is not an earlier rendering; choose another name, or add --overwrite",
                  output.what, output.path.string()));
}

}  // namespace

void require_safe(const std::vector<Output>& outputs, const std::vector<fs::path>& inputs, Overwrite overwrite) {
  std::multimap<std::string, const fs::path*> read;
  for (const fs::path& input : inputs) read.emplace(file_identity(input), &input);
  std::map<std::string, const Output*> written;
  for (const Output& output : outputs) {
    if (output.path.empty() || output.if_exists == IfExists::take_new_name) continue;
    const std::string identity = file_identity(output.path);
    if (identity.empty()) continue;
    const std::size_t allowed = !output.own_input.empty() && file_identity(output.own_input) == identity ? 1 : 0;
    if (read.count(identity) > allowed) {
      throw InputError(fmt::format("{} would overwrite the input {}; choose another name", output.what,
                                   read.find(identity)->second->string()));
    }
    if (const auto [other, is_first] = written.emplace(identity, &output); !is_first) {
      throw InputError(fmt::format("{} and {} need different names, but {} and {} are the same file",
                                   other->second->what, output.what, other->second->path.string(),
                                   output.path.string()));
    }
  }
  for (const Output& output : outputs) {
    if (!output.path.empty() && output.if_exists != IfExists::take_new_name) require_replaceable(output, overwrite);
  }
}

bool is_rendered_picture(const fs::path& path) {
  const std::optional<PictureInfo> info = picture_info(path);
  return info && info->text(scene_keyword) != nullptr && info->text(screenshot_keyword) == nullptr &&
         !has_screenshot_name(path);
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
