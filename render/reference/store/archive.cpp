#include "render/reference/store/archive.h"

#include <zlib.h>

#include <istream>

#include "render/platform/atomic_file.h"

namespace escapade {

std::uint32_t checksum_of(std::span<const std::byte> bytes, std::uint32_t so_far) {
  // Given a null pointer, zlib would start afresh.
  if (bytes.empty()) return so_far;
  return static_cast<std::uint32_t>(crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

void Archive::transfer_bytes(std::span<std::byte> bytes) {
  if (is_reading()) {
    if (!input_->read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) throw DamagedArchive();
  } else {
    if (bytes.size() > bytes_left_) throw std::runtime_error("it is larger than the whole cache may be");
    output_->write({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  }
  bytes_left_ -= bytes.size();
  checksum_ = checksum_of(bytes, checksum_);
}

void Archive::check() {
  const std::uint32_t expected = checksum_;
  std::uint32_t stored = expected;
  transfer(stored);
  if (stored != expected) throw DamagedArchive();
}

}  // namespace escapade
