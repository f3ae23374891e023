#include "render/io/images/video_tag.h"

#include <fmt/format.h>

#include <fstream>

#include "render/io/text/text.h"
#include "render/platform/checksum.h"

namespace escapade {
namespace {

using namespace std::string_literals;

/// Of an even length, as RIFF wants.
constexpr std::string_view tag = "Rendered by Escapade";
constexpr std::streamoff searched_bytes = 256;

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

}  // namespace

std::string with_video_tag(std::string ending, std::string_view extension) {
  const auto is = [extension](std::string_view list) { return is_among(lowercase(extension), list); };
  const auto insert = [&ending](std::size_t before_end, const std::string& bytes) {
    return ending.insert(ending.size() - std::min(before_end, ending.size()), bytes);
  };
  const std::string text(tag);
  const auto length = static_cast<char>(tag.size());
  if (is(" .mp4 .m4v .mov .3gp ")) return ending + big_endian(8 + tag.size()) + "free" + text;
  if (is(" .mkv .webm ")) return ending + "\xec" + static_cast<char>(0x80 | length) + text;
  if (is(" .avi .webp ")) return ending + "JUNK" + length + "\0\0\0"s + text;
  if (is(" .mpg .mpeg .vob ")) return ending + "\0\0\1\xbe\0"s + length + text;
  if (is(" .ts ")) return ending + "\x47\x1f\xff\x10" + fmt::format("{:<184}", tag);
  if (is(" .gif ")) return insert(1, "\x21\xfe"s + length + text + '\0');
  if (is(" .apng ")) {
    const std::string chunk = "tEXtSoftware\0"s + text;
    const auto checksum = checksum_of(chunk);
    return insert(12, big_endian(chunk.size() - 4) + chunk + big_endian(checksum));
  }
  // Players of these pass over what follows the last packet. Any other format goes without.
  return is(" .ogv .ogg .wmv .asf ") ? ending + text : ending;
}

bool has_video_tag(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  const std::streamoff size = file.tellg();
  std::string ending(searched_bytes, '\0');
  file.seekg(std::max<std::streamoff>(size - searched_bytes, 0)).read(ending.data(), searched_bytes);
  return ending.find(tag) != std::string::npos;
}

}  // namespace escapade
