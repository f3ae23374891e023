// Streams rows into a PNG, compressing on all cores.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "render/io/images/picture_info.h"
#include "render/io/images/picture_writer.h"
#include "render/math/jobs/pixel_jobs.h"
#include "render/platform/atomic_file.h"
#include "render/platform/task.h"
#include "render/scene/view.h"

struct png_struct_def;

namespace escapade {

class PngWriter final : public PictureWriter {
 public:
  PngWriter(AtomicFile& file, const PictureInfo& info);

  void add_rows(std::span<const std::uint8_t> rows) override;
  void finish() override;

 private:
  struct Piece {
    std::vector<std::uint8_t> deflated;
    unsigned long checksum;
    std::size_t raw_bytes;
  };

  static Piece compress(const std::vector<std::uint8_t>& rows, std::size_t row_bytes, std::size_t pixel_bytes);
  void write_oldest();
  void write_chunk(const char* type, std::span<const std::uint8_t> data);

  std::unique_ptr<png_struct_def, void (*)(png_struct_def*)> png_;
  std::size_t pixel_bytes_;
  std::size_t row_bytes_;
  std::vector<std::uint8_t> previous_row_;
  std::deque<Task<Piece>> pieces_;
  unsigned long checksum_ = 1;
};

}  // namespace escapade
