// Bytes as text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace escapade {

/// Ultra Fractal packs the lowest bit first.
enum class BitOrder : std::uint8_t { highest_first, lowest_first };

/// White space is passed over.
std::string from_base64(std::string_view text, BitOrder order = BitOrder::highest_first);
std::string to_base64(std::string_view bytes);

}  // namespace escapade
