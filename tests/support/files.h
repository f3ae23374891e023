// Scratch folders, and reading back what the program wrote.
#pragma once

#include <filesystem>
#include <vector>

#include "render/scene/scene.h"

namespace escapade::testing {

/// On Windows, a plain path does not pass for a word of a command line.
struct ScratchPath : std::filesystem::path {
  operator std::string() const { return string(); }  // NOLINT(*-explicit-*, *-shadowing-*)
};

class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  ScratchPath operator/(const std::string& name) const { return {path_ / name}; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// Sorted, hidden ones included. Empty if there is no such folder.
std::vector<std::string> names_in(const std::filesystem::path& folder);

struct Image {
  Size size;
  std::vector<std::uint8_t> rgb;

  [[nodiscard]] Colour at(int x, int y) const {
    const std::size_t first = 3 * (Size{size.width, y}.area() + static_cast<std::size_t>(x));
    return {rgb[first], rgb[first + 1], rgb[first + 2]};
  }
  bool operator==(const Image&) const = default;
};

/// Decoded by libpng, as 8-bit sRGB.
Image read_png(const std::filesystem::path& path);
/// Of the channels, in 8-bit steps.
double mean_difference(const Image& a, const Image& b);
/// Of the channels, within one step. Chaotic pixels differ between any two roundings.
double share_alike(const Image& a, const Image& b);

}  // namespace escapade::testing
