#include "render/io/text/text.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>

#include "render/platform/system.h"
#include "render/scene/errors.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr std::string_view white_space = " \t\r\n\f\v";
constexpr std::size_t most_parts = 1'000'000;

std::string from_utf16(std::string_view bytes, std::size_t high_byte) try {
  if (bytes.size() % 2 != 0) throw InputError("the UTF-16 text is cut short");
  const auto byte = [bytes](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  std::u16string units;
  for (std::size_t at = 0; at < bytes.size(); at += 2)
    units += static_cast<char16_t>(byte(at + high_byte) << 8 | byte(at + 1 - high_byte));
  return utf8::utf16to8(units);
} catch (const utf8::exception&) {
  throw InputError("the UTF-16 text is damaged");
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.size() >= 2) {
    // Without a mark, UTF-16 shows in the zero byte of its first letter.
    if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0)) return from_utf16(bytes, 1);
    if (bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0)) return from_utf16(bytes, 0);
  }
  if (utf8::is_valid(bytes.begin(), bytes.end())) return std::string(bytes);
  // Latin-1's bytes are their own code points.
  const auto* const first = reinterpret_cast<const unsigned char*>(bytes.data());
  return utf8::utf32to8(std::u32string(first, first + bytes.size()));
}

void require_text_size(std::size_t bytes) {
  if (bytes > limits::text_bytes)
    throw InputError(fmt::format("the text is past the limit of {} MiB", limits::text_bytes >> 20));
}

void add_part(std::vector<std::string_view>& parts, std::string_view part) {
  if (parts.size() == most_parts) throw InputError(fmt::format("the text has more than {} lines or items", most_parts));
  parts.push_back(part);
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) throw InputError("it is a folder, not a file");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(system_message(errno));
  std::string bytes;
  std::array<char, 65536> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    require_text_size(bytes.size());
  }
  if (file.bad()) throw InputError("reading it failed");
  return bytes;
}

std::string start_of_file(const std::filesystem::path& path, std::size_t count) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return "";
  std::string start(count, '\0');
  start.resize(
      static_cast<std::size_t>(std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)).gcount()));
  return start;
}

std::string decode_text(std::string_view bytes) {
  require_text_size(bytes.size());
  const std::string utf8 = to_utf8(bytes);
  std::string_view rest = utf8;
  while (rest.starts_with("\xef\xbb\xbf")) rest.remove_prefix(3);
  // DOS editors end a file with Ctrl-Z.
  while (rest.ends_with('\x1a') || rest.ends_with('\0')) rest.remove_suffix(1);
  if (rest.find('\0') != std::string_view::npos) throw InputError("it is neither text nor a PNG");
  // Web pages and mail turn spaces into no-break ones.
  std::string text = replaced(rest, "\u00a0", " ");
  for (const std::string_view line_end : {"\r\r\n", "\r\n", "\r"}) text = replaced(text, line_end, "\n");
  return text;
}

bool is_among(std::string_view word, std::string_view list) { return list.find(fmt::format(" {} ", word)) != nowhere; }

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(white_space)));
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t end = text.find(separator);
    add_part(parts, text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> parts;
  for (text = trim(text); !text.empty(); text = trim(text.substr(parts.back().size())))
    add_part(parts, text.substr(0, text.find_first_of(white_space)));
  return parts;
}

std::string percent_decoded(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const bool escaped = text[at] == '%' && at + 2 < text.size() &&
                         std::from_chars(&text[at + 1], &text[at + 1] + 2, byte, 16).ptr == &text[at + 1] + 2 &&
                         byte != 0;
    result += escaped ? static_cast<char>(byte) : text[at];
    if (escaped) at += 2;
  }
  return result;
}

}  // namespace escapade
