// Scratch folders, and reading back what the program wrote.
#pragma once

#include <filesystem>
#include <vector>

#include "assets/embedded.h"
#include "render/io/open.h"
#include "render/platform/atomic_file.h"
#include "render/scene/scene.h"

namespace escapade {

/// The files in tests/data.
std::span<const Asset> test_data();

}  // namespace escapade

namespace escapade::testing {

inline void save_file(const std::filesystem::path& path, const Document& document) {
  write_file(path, write_as(path, document).text);
}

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
/// The bytes of a small PNG with opacity: its left half is clear, and the rest is red above and blue below.
std::string flag_png();

/// Of the channels, in 8-bit steps.
double mean_difference(const Image& a, const Image& b);
/// The share of pixels that are within 4 steps of each other, among those that are within 12 of all their neighbours
/// in `a`. Chaotic pixels, which differ between any two roundings, are thereby left out. 0 if hardly any are smooth.
double smooth_share_alike(const Image& a, const Image& b);

}  // namespace escapade::testing
