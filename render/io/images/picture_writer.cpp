#include "render/io/images/picture_writer.h"

#include <fmt/format.h>

#include "render/io/images/jpeg.h"
#include "render/io/images/png_writer.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

template <class Writer>
std::unique_ptr<PictureWriter> start_writer(AtomicFile& file, const PictureInfo& info) {
  return std::make_unique<Writer>(file, info);
}

constexpr std::array picture_formats{PictureFormat{"PNG", " .png ", BitDepth::sixteen, start_writer<PngWriter>},
                                     PictureFormat{"JPEG", " .jpg .jpeg ", BitDepth::eight, start_writer<JpegWriter>}};

}  // namespace

const PictureFormat& picture_format(const std::filesystem::path& path, BitDepth depth) {
  std::vector<std::string_view> names;
  for (const PictureFormat& format : picture_formats) {
    names.push_back(format.name);
    if (path.has_extension() && !is_among(lowercase(path.extension().string()), format.extensions)) continue;
    if (depth > format.deepest)
      throw InputError(fmt::format("a {} has 8 bits a channel; for 16, save a PNG", format.name));
    return format;
  }
  throw InputError(
      fmt::format("a picture is saved as {} or EXR, but this one is called {}", fmt::join(names, ", "), path.string()));
}

}  // namespace escapade
