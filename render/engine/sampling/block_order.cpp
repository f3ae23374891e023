#include "render/engine/sampling/block_order.h"

#include <algorithm>

namespace escapade {

std::vector<PixelAddress> blocks_around(Complex<double> focus, PixelBox box) {
  // The distance above the corner, so that plain numbers can be sorted.
  std::vector<std::uint64_t> keys;
  for (int y = box.top / block_side * block_side; y < box.bottom; y += block_side) {
    for (int x = box.left / block_side * block_side; x < box.right; x += block_side) {
      const auto distance =
          static_cast<float>(norm(Complex<double>{x + block_side / 2.0, y + block_side / 2.0} - focus));
      const PixelAddress corner{static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y)};
      keys.push_back(std::uint64_t{bits_as<std::uint32_t>(distance)} << 32 | bits_as<std::uint32_t>(corner));
    }
  }
  std::ranges::sort(keys);
  std::vector<PixelAddress> blocks(keys.size());
  std::ranges::transform(keys, blocks.begin(),
                         [](std::uint64_t key) { return bits_as<PixelAddress>(static_cast<std::uint32_t>(key)); });
  return blocks;
}

bool drop_blocks_outside(PixelBox window, std::vector<PixelAddress>& blocks, std::size_t first) {
  const auto is_outside = [window](PixelAddress corner) {
    return window.cut_to({corner.x, corner.y, corner.x + block_side, corner.y + block_side}).empty();
  };
  const auto start = blocks.begin() + static_cast<std::ptrdiff_t>(std::min(first, blocks.size()));
  const auto end = std::remove_if(start, blocks.end(), is_outside);
  const bool any = end != blocks.end();
  blocks.erase(end, blocks.end());
  return any;
}

}  // namespace escapade
