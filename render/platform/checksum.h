// The CRC-32 of PNG and zip.
#pragma once

#include <cstdint>
#include <string_view>

namespace escapade {

/// `so_far` is that of any bytes before these.
std::uint32_t checksum_of(std::string_view bytes, std::uint32_t so_far = 0);

}  // namespace escapade
