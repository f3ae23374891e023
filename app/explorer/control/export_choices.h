// What the user has chosen on the Export page. The picture takes the shape of the result.
#pragma once

#include "app/export/film.h"
#include "render/io/images/video_writer.h"
#include "render/io/text/paper.h"

namespace escapade {

struct PosterChoices {
  static constexpr int other_paper_index = paper_names.size() + 1;

  std::string name = "poster.png";
  int paper = 0;  ///< A size in pixels, then the named papers, then any other.
  Size pixels{3840, 2160};
  std::string other_paper = "40x30cm";
  bool is_portrait = false;
  double dots_per_inch = 300;
  int samples = 16;
  bool has_deep_colour = false;

  [[nodiscard]] bool is_on_paper() const { return paper != 0; }
  /// Throws InputError.
  [[nodiscard]] Size size() const {
    if (!is_on_paper()) return pixels;
    const Paper sheet = parse_paper(paper == other_paper_index ? other_paper : paper_names.at(paper - 1));
    return (is_portrait ? sheet.upright() : sheet.sideways()).pixels(dots_per_inch);
  }
};

struct VideoChoices {
  std::string name = "video.mp4";
  /// Without its scenes. Its drift keeps the colours of a long zoom from staying the same.
  FilmSpec film{.zoom = {.hold = 2, .drift = 0.02}};
  double speed = 2;
  double start_digits = 0;  ///< The log10 of the first frame's zoom; 0 for the whole set.
  VideoQuality quality = VideoQuality::high;
  std::string sound;
};

enum class ExportKind : std::uint8_t { poster, video, location };

struct ExportChoices {
  ExportKind kind = ExportKind::poster;
  PosterChoices poster;
  VideoChoices video;
  std::string location_name = "find";

  /// None for a location, or a poster that has no valid size.
  [[nodiscard]] std::optional<Size> frame() const try {
    if (kind == ExportKind::location) return std::nullopt;
    return kind == ExportKind::poster ? poster.size() : video.film.size;
  } catch (const InputError&) {
    return std::nullopt;
  }
};

}  // namespace escapade
