// Opens any file or text that the program understands: locations, palettes, and pictures that carry a location.
#pragma once

#include <filesystem>

#include "render/io/document.h"
#include "render/io/formats.h"

namespace escapade {

/// A palette file gives the base scene with that palette. Throws InputError, naming the file and the cause.
Document open_file(const std::filesystem::path& path, const OpenContext& context);

/// Those directly in it whose names say that they hold places, in order. Throws InputError.
std::vector<std::filesystem::path> location_files_in(const std::filesystem::path& folder);

/// The same for bytes in memory. A known extension in `name` tells the format; failing that, the content does.
Document open_bytes(std::string_view bytes, std::string_view name, const OpenContext& context);

/// Pasted text is the content of a file, or the path or file:// address of one.
Document open_pasted(std::string_view text, const OpenContext& context);

/// A location or a palette in the format that the extension names. Throws InputError.
Written write_as(const std::filesystem::path& path, const Document& document);

}  // namespace escapade
