// No library packs the bits in Ultra Fractal's order.

#include "render/io/text/base64.h"

namespace escapade {
namespace {

constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string text;
  std::size_t bits = 0;
  int count = 0;
  for (const unsigned char byte : bytes) {
    bits = bits << 8 | byte;
    for (count += 8; count >= 6; count -= 6) text += alphabet[bits >> (count - 6) & 63];
  }
  if (count > 0) text += alphabet[bits << (6 - count) & 63];
  return text.append((4 - text.size() % 4) % 4, '=');
}

std::string from_base64(std::string_view text, BitOrder order) {
  const bool is_reversed = order == BitOrder::lowest_first;
  std::string bytes;
  std::size_t bits = 0;
  int count = 0;
  for (const char letter : text.substr(0, text.find('='))) {
    const std::size_t value = alphabet.find(letter);
    if (value == std::string_view::npos) continue;
    bits = is_reversed ? bits | value << count : bits << 6 | value;
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(is_reversed ? bits : bits >> count);
    if (is_reversed) bits >>= 8;
  }
  return bytes;
}

}  // namespace escapade
