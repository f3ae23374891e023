#include "render/io/npy_writer.h"

#include <fmt/format.h>

#include <bit>
#include <vector>

namespace escapade {

static_assert(std::endian::native == std::endian::little);

void write_npy_header(AtomicFile& file, Size size) {
  // Version 1.0, then the length of the description, which is padded so that the data starts at byte 128.
  using namespace std::string_view_literals;
  file.write("\x93NUMPY\x01\x00\x76\x00"sv);
  file.write(fmt::format("{:<117}\n", fmt::format("{{'descr': '<i8', 'fortran_order': False, 'shape': ({}, {}), }}",
                                                  size.height, size.width)));
}

void write_npy_counts(AtomicFile& file, std::span<const Sample> samples, std::int64_t limit) {
  std::vector<std::int64_t> counts;
  counts.reserve(samples.size());
  for (const Sample sample : samples) counts.push_back(sample.escapes_within(limit) ? sample.count() : -1);
  file.write({reinterpret_cast<const std::uint8_t*>(counts.data()), counts.size() * sizeof(std::int64_t)});
}

}  // namespace escapade
