#include "render/platform/partial_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "render/platform/atomic_file.h"

namespace escapade {

namespace fs = std::filesystem;

constexpr std::string_view hidden_prefix = ".partial-";

fs::path hidden_name(const fs::path& path) {
  return fmt::format("{}{:08x}{}", hidden_prefix, std::random_device()(), path.extension().string());
}

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

fs::path numbered(const fs::path& path, int number) {
  return fs::path(path).replace_filename(
      fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
}

fs::path write_file(const fs::path& path, std::string_view text, IfExists if_exists) {
  AtomicFile file(path, if_exists);
  file.write(text);
  return file.commit();
}

std::vector<fs::path> abandoned_files(const fs::path& folder) {
  std::vector<fs::path> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    if (entry.path().filename().string().starts_with(hidden_prefix) && entry.is_regular_file(ignored) &&
        !is_being_written(entry.path()))
      found.push_back(entry.path());
  }
  std::ranges::sort(found);
  return found;
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) throw std::runtime_error(fmt::format("cannot create the folder {}: {}", folder.string(), error.message()));
}

}  // namespace escapade
