// Reads the header and the text chunks of a PNG, without decoding its pixels.
#pragma once

#include "render/io/images/picture_info.h"

namespace escapade {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

/// With tEXt, zTXt and iTXt, before and after the pixels. Throws InputError for a broken file or text past the limit.
PictureInfo read_png_info(std::istream& stream);

}  // namespace escapade
