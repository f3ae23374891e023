#include "render/reference/store/archive.h"

#include <istream>

#include "render/platform/atomic_file.h"
#include "render/platform/checksum.h"

namespace escapade {

void Archive::transfer_bytes(std::span<std::byte> bytes) {
  if (is_reading()) {
    if (!input_->read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) throw DamagedArchive();
  } else {
    if (bytes.size() > bytes_left_) throw std::runtime_error("it is larger than the whole cache may be");
    output_->write({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  }
  bytes_left_ -= bytes.size();
  checksum_ = checksum_of({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, checksum_);
}

void Archive::check() {
  const std::uint32_t expected = checksum_;
  std::uint32_t stored = expected;
  transfer(stored);
  if (stored != expected) throw DamagedArchive();
}

}  // namespace escapade
