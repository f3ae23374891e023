#include "render/io/text/inflate.h"

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <memory>

#include "render/scene/errors.h"
#include "render/scene/limits.h"

namespace escapade {

std::string inflated(std::string_view data, std::size_t most_bytes) {
  constexpr int either_header = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> guard(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(data.data());
  stream.avail_in = static_cast<uInt>(data.size());
  std::string text;
  std::array<char, 65536> block{};
  for (int result = Z_OK; result != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    result = inflate(&stream, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END) throw InputError("it is damaged: its text does not decompress");
    text.append(block.data(), block.size() - stream.avail_out);
    if (text.size() > most_bytes)
      throw InputError(fmt::format("its text is past the limit of {} MiB", limits::text_bytes >> 20));
  }
  return text;
}

}  // namespace escapade
