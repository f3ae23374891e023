#include "render/platform/checksum.h"

#include <zlib.h>

namespace escapade {

std::uint32_t checksum_of(std::string_view bytes, std::uint32_t so_far) {
  // Given a null pointer, zlib would start afresh.
  if (bytes.empty()) return so_far;
  return static_cast<std::uint32_t>(crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace escapade
