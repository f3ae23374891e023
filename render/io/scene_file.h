// Escapade's own files: scenes and palettes, both TOML. docs/files.md lists the keys.
#pragma once

#include "render/io/document.h"
#include "render/io/toml_tree.h"

namespace escapade {

/// The newest. A file is written in the lowest that can express it.
constexpr int scene_format = 2;

/// Keys that are left out take their defaults. Throws InputError.
Document read_scene(std::string_view text);
Document read_scene(TomlTree tree);
std::string write_scene(const Document& document);
inline std::string write_scene(const Scene& scene) { return write_scene(Document{scene}); }

struct PaletteFile {
  Palette palette;
  bool colour_blind_safe = false;
};

PaletteFile read_palette(std::string_view text);
std::string write_palette(const Palette& palette);

}  // namespace escapade
