// Reading text as people really save it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace escapade {

/// What a search in a text gives when it finds nothing.
constexpr std::size_t nowhere = std::string_view::npos;

/// The bytes of a regular file or pipe. Throws InputError if it cannot be read or is past the limit for text.
std::string read_file(const std::filesystem::path& path);

/// At most `count` bytes of a regular file. Empty for anything else.
std::string start_of_file(const std::filesystem::path& path, std::size_t count);

/// UTF-8 with LF line ends, from UTF-8, UTF-16 or Latin-1, with or without a byte-order mark. Throws InputError for
/// what is not text.
std::string decode_text(std::string_view bytes);

std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);
/// Empty parts are kept. Throws InputError past a million parts, which no real file has.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The runs between white space.
std::vector<std::string_view> words(std::string_view text);

/// `list` is words with a space before and after each.
bool is_among(std::string_view word, std::string_view list);

/// Every `from`, which must not be empty.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
/// As in a web address: each % and two hex digits becomes that byte.
std::string percent_decoded(std::string_view text);

}  // namespace escapade
