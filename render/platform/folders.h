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

}  // namespace escapade
