// The user's own and imported palettes: a file each, in one folder.
#pragma once

#include <filesystem>

#include "app/explorer/services/notices.h"
#include "render/scene/look.h"

namespace escapade {

struct KeptPalette {
  std::filesystem::path path;
  Palette palette;
};

/// Changes throw std::runtime_error if they cannot be made.
class PaletteLibrary {
 public:
  /// A damaged file is reported, and left where it is.
  PaletteLibrary(std::filesystem::path folder, Notices& notices);

  /// Oldest first.
  [[nodiscard]] const std::vector<KeptPalette>& all() const { return palettes_; }
  /// Whether these colours are here or built in.
  [[nodiscard]] bool knows(const Palette& palette) const;
  /// Among the built-in ones and then these.
  [[nodiscard]] Palette after(const Palette& palette) const;

  /// Does nothing if it is known.
  void keep(const Palette& palette);
  /// Moves the file to the subfolder "deleted".
  void remove(const std::filesystem::path& path);

 private:
  void reload();
  [[nodiscard]] std::vector<const Palette*> with_built_in() const;

  std::filesystem::path folder_;
  Notices& notices_;
  std::vector<KeptPalette> palettes_;
};

}  // namespace escapade
