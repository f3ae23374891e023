// The formats in which pictures are saved. One is a PictureWriter, and a row of the table in picture_writer.cpp.
#pragma once

#include <memory>
#include <span>

#include "render/io/images/picture_info.h"
#include "render/platform/atomic_file.h"

namespace escapade {

class PictureWriter {
 public:
  PictureWriter() = default;
  PictureWriter(const PictureWriter&) = delete;
  PictureWriter& operator=(const PictureWriter&) = delete;
  virtual ~PictureWriter() = default;

  /// Whole rows of packed RGB, top first.
  virtual void add_rows(std::span<const std::uint8_t> rows) = 0;
  /// After the last row. The caller commits the file.
  virtual void finish() = 0;
};

struct PictureFormat {
  std::string_view name;
  std::string_view extensions;  ///< Between spaces.
  BitDepth deepest;
  /// The texts are ASCII, and the first is the scene. Throws InputError for a size that the format cannot have.
  std::unique_ptr<PictureWriter> (*start)(AtomicFile& file, const PictureInfo& info);
};

/// By its extension; without one, a PNG. Throws InputError for a name or a depth that no picture can have.
const PictureFormat& picture_format(const std::filesystem::path& path, BitDepth depth);

}  // namespace escapade
