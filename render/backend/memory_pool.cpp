#include "render/backend/memory_pool.h"

#include <algorithm>

namespace escapade {
namespace {

std::size_t total_bytes(const std::list<Memory>& blocks) {
  std::size_t sum = 0;
  for (const Memory& block : blocks) sum += block.bytes();
  return sum;
}

bool suits(const Memory& memory, std::size_t bytes) { return memory.bytes() >= bytes && memory.bytes() <= 2 * bytes; }

/// Rounded up by at most a sixteenth, so that requests of nearly one size can share blocks.
std::size_t size_class(std::size_t bytes) {
  const std::size_t step = std::size_t{1} << std::max(bit_length(static_cast<std::int64_t>(bytes)) - 5, 0);
  return (bytes + step - 1) / step * step;
}

}  // namespace

Memory MemoryPool::borrow(std::size_t bytes) {
  if (bytes == 0) return {};
  auto block = std::ranges::min_element(
      spare_, {}, [bytes](const Memory& spare) { return suits(spare, bytes) ? spare.bytes() : SIZE_MAX; });
  if (block == spare_.end() || !suits(*block, bytes)) {
    // Lent and spare together stay within a quarter more than has ever been needed at once.
    const std::size_t lent = total_bytes(lent_) + bytes;
    most_lent_bytes_ = std::max(most_lent_bytes_, lent);
    keep_spare(most_lent_bytes_ + most_lent_bytes_ / 4 - lent);
    spare_.push_front(backend_.allocate(size_class(bytes)));
    block = spare_.begin();
  }
  lent_.splice(lent_.begin(), spare_, block);
  return {block->as<void>(), block->bytes(), [this, block](void*) { spare_.splice(spare_.begin(), lent_, block); }};
}

void MemoryPool::fit(Memory& memory, std::size_t bytes) {
  if (suits(memory, bytes)) return;
  memory = {};
  memory = borrow(bytes);
}

void MemoryPool::trim() {
  keep_spare(0);
  most_lent_bytes_ = 0;
}

void MemoryPool::keep_spare(std::size_t bytes) {
  if (total_bytes(spare_) > bytes) backend_.finish();
  while (total_bytes(spare_) > bytes) spare_.pop_back();
}

}  // namespace escapade
