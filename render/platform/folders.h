// Where the program keeps things.
#pragma once

#include <filesystem>
#include <optional>

namespace escapade {

struct Folders {
  std::filesystem::path config;
  std::filesystem::path state;
  std::filesystem::path data;
  std::filesystem::path pictures;
  std::filesystem::path cache;

  /// By the XDG rules, or on Windows under AppData and Pictures.
  static Folders of_user();
};

/// A path that was typed where no shell reads it. A leading ~ is the home folder.
std::filesystem::path typed_path(std::string_view text);

/// `folder / name`, unless the name is a full path. MinGW's own operator takes \\server\share for a local one.
inline std::filesystem::path path_within(const std::filesystem::path& folder, const std::filesystem::path& name) {
  return name.has_root_directory() ? name : folder / name;
}

/// The file that a line of pasted text names, if it is a full path, or the path of a file:// address.
std::optional<std::filesystem::path> pasted_path(std::string_view line);

}  // namespace escapade
