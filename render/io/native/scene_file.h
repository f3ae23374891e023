// Escapade's own files: scenes, looks and palettes, all TOML. docs/files.md lists the keys.
#pragma once

#include "render/io/document.h"
#include "render/io/text/toml_tree.h"

namespace escapade {

/// What is written. Each format has only added keys, so older files are read by the same table.
constexpr int scene_format_number = 3;

/// A complete file, with `set`, the centre and the zoom, takes the rest from the defaults. Any other takes it from the
/// context. Throws InputError.
Document read_scene(TomlTree tree, const OpenContext& context);
/// With only the defaults beneath it.
Document read_scene(std::string_view text);

std::string write_scene(const Document& document);
inline std::string write_scene(const Scene& scene) { return write_scene(Document{scene}); }

/// The keys that differ from their defaults. A later format that adds keys gives the same text for the same scene.
std::string meaning_of(const Scene& scene);

/// For a file that has only the defaults beneath it.
OpenContext plain_context(OpenContext::UnknownKeys unknown_keys = OpenContext::UnknownKeys::refuse);

/// Throws NewerFormat, or InputError for a number that no format has.
void require_known_format(std::int64_t format, int newest);

/// A .look file has the keys of a look, and takes what it leaves out from the defaults. Throws InputError.
Look read_look(std::string_view text);
/// Without its levels, which belong to a place.
std::string write_look(const Look& look);

struct PaletteFile {
  Palette palette;
  bool colour_blind_safe = false;
};

PaletteFile read_palette(std::string_view text);
std::string write_palette(const Palette& palette);

}  // namespace escapade
