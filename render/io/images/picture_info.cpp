#include "render/io/images/picture_info.h"

#include <algorithm>
#include <fstream>

#include "render/io/images/exr.h"
#include "render/io/images/jpeg.h"
#include "render/io/images/png_reader.h"
#include "render/io/text/text.h"
#include "render/scene/errors.h"

namespace escapade {

const std::string* PictureInfo::text(std::string_view keyword) const {
  const auto found = std::ranges::find(texts, keyword, &PictureText::keyword);
  return found == texts.end() ? nullptr : &found->text;
}

bool is_picture_start(std::string_view bytes) {
  return bytes.starts_with(png_signature.substr(0, 4)) || bytes.starts_with(jpeg_signature) ||
         bytes.starts_with(exr_signature);
}

PictureInfo read_picture_info(std::istream& stream) {
  if (stream.peek() == exr_signature[0]) return read_exr_info(stream);
  return stream.peek() == 0xff ? read_jpeg_info(stream) : read_png_info(stream);
}

std::optional<PictureInfo> picture_info(const std::filesystem::path& path) try {
  if (!is_picture_start(start_of_file(path, 4))) return std::nullopt;
  std::ifstream stream(path, std::ios::binary);
  return read_picture_info(stream);
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace escapade
