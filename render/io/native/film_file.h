// A film's key frames as a TOML file. docs/files.md lists the keys.
#pragma once

#include <filesystem>

#include "render/io/document.h"
#include "render/scene/storyboard.h"

namespace escapade {

constexpr std::string_view film_extension = ".film";

/// What a partial key frame lacks comes from the one before. Throws InputError.
Storyboard read_film(std::string_view text, OpenContext::UnknownKeys unknown_keys = OpenContext::UnknownKeys::refuse);
/// Throws InputError if the text would be too long to be read back.
std::string write_film(const Storyboard& keys);

/// By its name.
bool is_film_file(const std::filesystem::path& path);
/// Throws InputError, naming the file.
Storyboard open_film(const std::filesystem::path& path);

}  // namespace escapade
