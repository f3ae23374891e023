// Where the program keeps things.
#pragma once

#include <filesystem>

namespace escapade {

struct Folders {
  std::filesystem::path config;
  std::filesystem::path state;
  std::filesystem::path data;
  std::filesystem::path pictures;

  /// By the XDG base directory rules.
  static Folders of_user();
};

/// A path that was typed where no shell reads it. A leading ~ is the home folder.
std::filesystem::path typed_path(std::string_view text);

}  // namespace escapade
