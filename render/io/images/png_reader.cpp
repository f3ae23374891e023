// The chunks are walked here, not by libpng, which would read a poster's gigabytes of pixels to reach the text after
// them, and drops a damaged or oversized text with only a warning.
#include "render/io/images/png_reader.h"

#include <fmt/format.h>
#include <cmath>
#include <istream>

#include "render/io/text/inflate.h"
#include "render/platform/checksum.h"
#include "render/scene/errors.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr std::size_t most_texts = 1000;

[[noreturn]] void broken(std::string_view how) { throw InputError(fmt::format("the PNG is {}", how)); }

/// The limit holds for all the texts together.
void require_room(std::size_t bytes, std::size_t room) {
  if (bytes > room)
    throw InputError(fmt::format("the PNG's text is past the limit of {} MiB", limits::text_bytes >> 20));
}

std::string read_bytes(std::istream& stream, std::size_t count) {
  std::string bytes(count, '\0');
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(count))) broken("cut short");
  return bytes;
}

std::uint32_t read_number(std::istream& stream) {
  std::uint32_t value = 0;
  for (const unsigned char byte : read_bytes(stream, 4)) value = value << 8 | byte;
  return value;
}

PictureText parse_text(std::string_view type, std::string_view data, std::size_t room) {
  const auto take = [&data](std::size_t count) {
    if (count >= data.size()) broken("damaged: a text chunk is incomplete");
    const std::string_view field = data.substr(0, count);
    data.remove_prefix(count + 1);
    return field;
  };
  const std::string keyword(take(data.find('\0')));
  bool compressed = type == "zTXt";
  if (compressed) take(0);
  if (type == "iTXt") {
    compressed = take(1)[0] != 0;
    take(data.find('\0'));  // The language.
    take(data.find('\0'));  // The keyword in that language.
  }
  return {keyword, compressed ? inflated(data, room) : std::string(data)};
}

/// Gives the number of bytes that it took.
std::uint32_t read_header_chunk(std::string_view type, std::uint32_t length, std::istream& stream, PictureInfo& info) {
  constexpr std::uint32_t fields = 9;
  if ((type != "IHDR" && type != "pHYs") || length < fields) return 0;
  const std::uint32_t across = read_number(stream);
  const std::uint32_t down = read_number(stream);
  const char last = read_bytes(stream, 1)[0];
  if (type == "IHDR") {
    info.size = {static_cast<int>(across), static_cast<int>(down)};
    info.depth = last == 16 ? BitDepth::sixteen : BitDepth::eight;
  } else if (const bool is_in_metres = last == 1; is_in_metres) {
    info.dots_per_inch = std::round(across * 0.0254);
  }
  return fields;
}

}  // namespace

PictureInfo read_png_info(std::istream& stream) {
  if (read_bytes(stream, png_signature.size()) != png_signature) broken("damaged: its signature is wrong");
  PictureInfo info;
  std::vector<PictureText>& texts = info.texts;
  std::size_t room = limits::text_bytes;
  for (;;) {
    const std::uint32_t length = read_number(stream);
    const std::string type = read_bytes(stream, 4);
    if (type.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz") != std::string::npos)
      broken("damaged: a chunk has no name");
    if (type == "IEND") return info;
    if (type != "tEXt" && type != "zTXt" && type != "iTXt") {
      const std::uint32_t taken = read_header_chunk(type, length, stream, info);
      if (!stream.seekg(std::streamoff{length - taken} + 4, std::ios::cur)) broken("cut short");
      continue;
    }
    require_room(length, room);
    const std::string chunk = type + read_bytes(stream, length);
    if (read_number(stream) != checksum_of(chunk)) broken("damaged: a text chunk fails its checksum");
    if (texts.size() == most_texts) throw InputError(fmt::format("the PNG has more than {} text chunks", most_texts));
    texts.push_back(parse_text(type, std::string_view(chunk).substr(4), room));
    room -= std::min(room, std::max<std::size_t>(length, texts.back().text.size()));
  }
}

}  // namespace escapade
