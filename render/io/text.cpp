#include "render/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>

#include "render/platform/system.h"
#include "render/scene/decimal.h"
#include "render/scene/errors.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr std::string_view white_space = " \t\r\n\f\v";
constexpr std::size_t most_parts = 1'000'000;

void append_utf8(std::string& text, char32_t code) {
  const int extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> leads{0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(leads[extra] | code >> (6 * extra));
  for (int i = extra - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

std::string from_utf16(std::string_view bytes, std::size_t high_byte) {
  if (bytes.size() % 2 != 0) throw InputError("the UTF-16 text is cut short");
  const auto unit = [&](std::size_t at) {
    return static_cast<char32_t>(static_cast<unsigned char>(bytes[at + high_byte]) << 8 |
                                 static_cast<unsigned char>(bytes[at + 1 - high_byte]));
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >> 10 == 0x36 && at + 2 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3ff) << 10) + (unit(at) & 0x3ff);
    }
    append_utf8(text, code >> 11 == 0x1b ? 0xfffd : code);
  }
  return text;
}

bool is_utf8(std::string_view bytes) {
  int owed = 0;
  for (const unsigned char byte : bytes) {
    if ((byte >> 6 == 2) != (owed > 0) || byte == 0xc0 || byte == 0xc1 || byte > 0xf4) return false;
    owed = owed > 0 ? owed - 1 : byte < 0x80 ? 0 : byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : 3;
  }
  return owed == 0;
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.size() >= 2) {
    // Without a mark, UTF-16 shows in the zero byte of its first letter.
    if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0)) return from_utf16(bytes, 1);
    if (bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0)) return from_utf16(bytes, 0);
  }
  if (is_utf8(bytes)) return std::string(bytes);
  std::string text;
  for (const unsigned char byte : bytes) append_utf8(text, byte);
  return text;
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

std::string decode_text(std::string_view bytes) {
  require_text_size(bytes.size());
  const std::string utf8 = to_utf8(bytes);
  std::string_view rest = utf8;
  while (rest.starts_with("\xef\xbb\xbf")) rest.remove_prefix(3);
  // DOS editors end a file with Ctrl-Z.
  while (rest.ends_with('\x1a') || rest.ends_with('\0')) rest.remove_suffix(1);
  if (rest.find('\0') != std::string_view::npos) throw InputError("it is neither text nor a PNG");
  std::string text;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    if (rest.substr(at).starts_with("\xc2\xa0")) {
      // Web pages and mail turn spaces into no-break ones.
      text += ' ';
      ++at;
    } else if (rest[at] != '\r') {
      text += rest[at];
    } else if (!rest.substr(at + 1).starts_with('\n') && !rest.substr(at + 1).starts_with("\r\n")) {
      text += '\n';
    }
  }
  return text;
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

std::string unescaped(std::string_view text, char mark) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const bool escaped = text[at] == mark && at + 2 < text.size() &&
                         std::from_chars(&text[at + 1], &text[at + 1] + 2, byte, 16).ptr == &text[at + 1] + 2 &&
                         byte != 0;
    result += escaped ? static_cast<char>(byte) : text[at];
    if (escaped) at += 2;
  }
  return result;
}

double parse_real(std::string_view text, std::string_view what) {
  const double value = Decimal::parse(text, what).to_double();
  if (!std::isfinite(value)) throw InputError(fmt::format("{} is too large: {}", what, in_quotes(text)));
  return value;
}

std::int64_t parse_whole(std::string_view text, std::string_view what) {
  const Decimal value = Decimal::parse(text, what);
  if (value.places() != 0) throw InputError(fmt::format("{} must be a whole number, not {}", what, in_quotes(text)));
  // Every caller has a far lower limit, and names it.
  return static_cast<std::int64_t>(std::clamp(value.to_double(), -0x1p53, 0x1p53));
}

}  // namespace escapade
