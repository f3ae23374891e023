// JPEG through libjpeg-turbo, with a text in its comments.
#pragma once

#include <istream>
#include <memory>
#include <optional>

#include "render/io/images/look_image.h"
#include "render/io/images/picture_info.h"
#include "render/io/images/picture_writer.h"
#include "render/platform/atomic_file.h"
#include "render/scene/view.h"

namespace escapade {

constexpr std::string_view jpeg_signature = "\xff\xd8\xff";

/// Streams rows into a file, at high quality and with colour at full resolution.
class JpegWriter final : public PictureWriter {
 public:
  JpegWriter(AtomicFile& file, const PictureInfo& info);
  ~JpegWriter() override;

  void add_rows(std::span<const std::uint8_t> rows) override;
  void finish() override;

 private:
  struct Compressor;

  std::unique_ptr<Compressor> compressor_;
};

/// Its text is the comments before the pixels, joined, since one holds only 64 KiB. Throws InputError.
PictureInfo read_jpeg_info(std::istream& stream);

/// By its name.
/// Fills in its pixels, from its file. Throws InputError.
void decode_jpeg(DecodedImage& image);

bool is_jpeg_name(const std::filesystem::path& path);

}  // namespace escapade
