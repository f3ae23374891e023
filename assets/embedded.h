// The files built into the program.
#pragma once

#include <span>
#include <string_view>

namespace escapade {

struct Asset {
  std::string_view path;  ///< From the top of the source tree, or "font".
  std::string_view bytes;
};

/// In order of path.
std::span<const Asset> embedded_assets();

/// The first file whose path has this ending. Empty if there is none.
inline std::string_view embedded(std::string_view ending, std::span<const Asset> assets = embedded_assets()) {
  for (const Asset& asset : assets) {
    if (asset.path.ends_with(ending)) return asset.bytes;
  }
  return {};
}

}  // namespace escapade
