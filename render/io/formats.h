// Tells what kind of file a text is.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace escapade {

enum class Format : std::uint8_t {
  scene,
  palette,
  kfr,
  kfp,
  fraktaler,
  xaos,
  xaos_link,
  fractint,
  map,
  ultra_fractal,
  ugr,
  ggr,
  gpl,
  gnofract,
  fractadyne,
  rust_fractal,
  fractal_shark,
  imagina,
  typed,
};

std::optional<Format> format_by_name(std::string_view file_name);

/// Text of no other format counts as typed.
Format format_by_content(std::string_view text);

/// Such as "a Fractint entry". Empty for Escapade's own formats and for palettes.
std::string_view description_of(Format format);

}  // namespace escapade
