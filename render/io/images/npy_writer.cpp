#include "render/io/images/npy_writer.h"
#include "render/io/text/text.h"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <vector>

namespace escapade {

static_assert(std::endian::native == std::endian::little);

namespace {

constexpr std::size_t header_bytes = 128;

std::string header_for(Size size) {
  // Version 1.0, then the length of the description, which is padded to the length of the header.
  using namespace std::string_view_literals;
  return fmt::format(
      "{}{:<117}\n", "\x93NUMPY\x01\x00\x76\x00"sv,
      fmt::format("{{'descr': '<i8', 'fortran_order': False, 'shape': ({}, {}), }}", size.height, size.width));
}

}  // namespace

void write_npy_header(AtomicFile& file, Size size) { file.write(header_for(size)); }

bool has_own_npy_header(const std::filesystem::path& path) {
  const std::string start = start_of_file(path, header_bytes);
  const std::string_view shape = std::string_view(start).substr(start.find('(') + 1);
  Size size;
  std::from_chars(shape.begin(), shape.end(), size.height);
  std::from_chars(shape.begin() + (shape.find(' ') + 1), shape.end(), size.width);
  return start == header_for(size);
}

void write_npy_counts(AtomicFile& file, std::span<const Sample> samples, std::int64_t limit) {
  std::vector<std::int64_t> counts;
  counts.reserve(samples.size());
  for (const Sample sample : samples) counts.push_back(sample.escapes_within(limit) ? sample.count() : -1);
  file.write({reinterpret_cast<const std::uint8_t*>(counts.data()), counts.size() * sizeof(std::int64_t)});
}

}  // namespace escapade
