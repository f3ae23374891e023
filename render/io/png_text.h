// Reads the text chunks of a PNG, without decoding its pixels.
#pragma once

#include <istream>

#include "render/io/png_writer.h"

namespace escapade {

constexpr const char* scene_keyword = "Escapade";
constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

/// tEXt, zTXt and iTXt, before and after the pixels. Throws InputError for a broken file or text past the limit.
std::vector<PngText> read_png_texts(std::istream& stream);

}  // namespace escapade
