// Reading text as people really save it, and the numbers in it, whatever the locale.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace escapade {

/// The bytes of a regular file or pipe. Throws InputError if it cannot be read or is past the limit for text.
std::string read_file(const std::filesystem::path& path);

/// UTF-8 with LF line ends, from UTF-8, UTF-16 or Latin-1, with or without a byte-order mark. Throws InputError for
/// what is not text.
std::string decode_text(std::string_view bytes);

std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);
/// Empty parts are kept. Throws InputError past a million parts, which no real file has.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The runs between white space.
std::vector<std::string_view> words(std::string_view text);

/// Replaces each `mark` and two hex digits by that byte.
std::string unescaped(std::string_view text, char mark);

/// Each throws InputError, naming the value as `what`.
double parse_real(std::string_view text, std::string_view what);
/// Takes the likes of 1e6 too.
std::int64_t parse_whole(std::string_view text, std::string_view what);

}  // namespace escapade
