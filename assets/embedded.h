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

/// Empty if there is no such file.
inline std::string_view embedded(std::string_view path) {
  for (const Asset& asset : embedded_assets()) {
    if (asset.path == path) return asset.bytes;
  }
  return {};
}

}  // namespace escapade
