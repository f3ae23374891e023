// What a PNG, a JPEG or an EXR says about itself, apart from its pixels.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "render/math/jobs/pixel_jobs.h"
#include "render/scene/view.h"

namespace escapade {

/// A PNG's text chunk, a JPEG's comment, or an EXR's string attribute.
struct PictureText {
  std::string keyword;
  std::string text;
};

constexpr const char* scene_keyword = "Escapade";
/// Marks a picture that the window took, which no command could make again.
constexpr const char* screenshot_keyword = "Escapade screenshot";

struct PictureInfo {
  Size size;
  BitDepth depth = BitDepth::eight;
  std::optional<double> dots_per_inch;
  std::vector<PictureText> texts;

  /// Null if there is none.
  [[nodiscard]] const std::string* text(std::string_view keyword) const;
};

bool is_picture_start(std::string_view bytes);

/// Throws InputError for a broken file, or text past the limit.
PictureInfo read_picture_info(std::istream& stream);

/// None unless it is a sound picture.
std::optional<PictureInfo> picture_info(const std::filesystem::path& path);

}  // namespace escapade
