// The text formats that open. A format is one source file, which defines its FileFormat, and a name in the list here.
#pragma once

#include <array>

#include "render/io/document.h"
#include "render/io/text/lines.h"

namespace escapade {

struct Written {
  std::string text;
  std::vector<std::string> warnings;  ///< About what the format cannot hold.
};

/// The functions take decoded text, and throw InputError.
struct FileFormat {
  std::string_view description;  ///< Such as "a Fractint entry". Empty for palettes and Escapade's own files.
  std::string_view extensions;   ///< Between spaces.
  bool (*recognises)(const Lines& lines);
  Document (*read)(std::string_view text, const OpenContext& context);
  Written (*write)(const Document& document) = nullptr;
  bool needs_fixed_limit = false;  ///< To be written.
};

extern const FileFormat gnofract_format, fractadyne_format, ggr_format, gpl_format, xaos_format, deep_drill_format,
    fraktaler_format, look_format, palette_format, scene_format, xaos_link_format, mandelbrot_site_format,
    ultra_fractal_format, ugr_format, fractint_format, frm_format, imagina_format, rust_fractal_format, kfr_format,
    kfp_format, fractal_shark_format, map_format, hex_colours_format, typed_format;

/// The first that recognises a text reads it, so those with the surest marks come first.
inline constexpr std::array file_formats{&gnofract_format,
                                         &fractadyne_format,
                                         &ggr_format,
                                         &gpl_format,
                                         &xaos_format,
                                         &deep_drill_format,
                                         &fraktaler_format,
                                         &palette_format,
                                         &scene_format,
                                         &xaos_link_format,
                                         &mandelbrot_site_format,
                                         &ultra_fractal_format,
                                         &ugr_format,
                                         &fractint_format,
                                         &frm_format,
                                         &imagina_format,
                                         &rust_fractal_format,
                                         &kfr_format,
                                         &kfp_format,
                                         &fractal_shark_format,
                                         &map_format,
                                         &hex_colours_format,
                                         &look_format,
                                         &typed_format};

/// Null for an unknown extension.
const FileFormat* format_by_name(std::string_view file_name);
/// Text of no other format counts as typed.
const FileFormat& format_by_content(std::string_view text);

}  // namespace escapade
