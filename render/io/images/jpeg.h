// JPEG through libjpeg-turbo, with a text in its comments.
#pragma once

#include <istream>
#include <memory>
#include <optional>

#include "render/platform/atomic_file.h"
#include "render/scene/view.h"
#include "render/io/images/picture_info.h"

namespace escapade {

constexpr std::string_view jpeg_signature = "\xff\xd8\xff";

/// Streams rows into a file, at high quality and with colour at full resolution.
class JpegWriter {
 public:
  /// Throws InputError for a size that JPEG cannot have.
  JpegWriter(AtomicFile& file, Size size, std::optional<double> dots_per_inch, std::string_view comment);
  JpegWriter(const JpegWriter&) = delete;
  JpegWriter& operator=(const JpegWriter&) = delete;
  ~JpegWriter();

  /// Whole rows of packed 8-bit RGB, top first.
  void add_rows(std::span<const std::uint8_t> rows);
  /// After the last row. The caller commits the file.
  void finish();

 private:
  struct Compressor;

  std::unique_ptr<Compressor> compressor_;
};

/// Its text is the comments before the pixels, joined, since one holds only 64 KiB. Throws InputError.
PictureInfo read_jpeg_info(std::istream& stream);

/// By its name.
bool is_jpeg_name(const std::filesystem::path& path);

}  // namespace escapade
