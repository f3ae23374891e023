// Opens any file or text that the program understands: locations, palettes, and pictures that carry a location.
#pragma once

#include <filesystem>

#include "render/io/document.h"
#include "render/platform/atomic_file.h"

namespace escapade {

/// A palette file gives the base scene with that palette. Throws InputError, naming the file and the cause.
Document open_file(const std::filesystem::path& path, const OpenContext& context);

/// The same for bytes in memory. A known extension in `name` tells the format; failing that, the content does.
Document open_bytes(std::string_view bytes, std::string_view name, const OpenContext& context);

/// Whether it is a regular file that starts as a PNG or a JPEG does.
bool is_picture(const std::filesystem::path& path);

/// Pasted text is the content of a file, or the path or file:// address of one.
Document open_pasted(std::string_view text, const OpenContext& context);

/// Writes a location or a palette in the format that the extension names. Other programs' formats need a fixed limit.
void save_file(const std::filesystem::path& path, const Document& document, IfExists if_exists = IfExists::replace);

}  // namespace escapade
