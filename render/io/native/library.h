// The palettes, looks and presets that are built in.
#pragma once

#include "render/io/native/scene_file.h"

namespace escapade {

const std::vector<PaletteFile>& built_in_palettes();
/// Throws InputError listing the valid names.
const Palette& named_palette(std::string_view name);

struct NamedLook {
  std::string name;
  Look look;
};

/// The plainest first.
const std::vector<NamedLook>& built_in_looks();
/// Throws InputError listing the valid names.
const Look& named_look(std::string_view name);

struct Preset {
  std::string id;  ///< As on the command line.
  Document document;
  std::string group;  ///< Its heading in the gallery.
};

/// In the gallery's order.
const std::vector<Preset>& presets();
const Document& named_preset(std::string_view id);

/// What the program opens on.
Scene default_scene();

}  // namespace escapade
