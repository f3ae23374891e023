// A film's key frames as a TOML file. docs/files.md lists the keys.
#pragma once

#include <filesystem>

#include "render/scene/storyboard.h"

namespace escapade {

constexpr std::string_view film_extension = ".film";

struct FilmFile {
  Storyboard keys;
  std::vector<std::string> warnings;
};

/// Throws InputError.
FilmFile read_film(std::string_view text);
std::string write_film(const Storyboard& keys);

/// By its name.
bool is_film_file(const std::filesystem::path& path);
/// Throws InputError, naming the file.
FilmFile open_film(const std::filesystem::path& path);

}  // namespace escapade
