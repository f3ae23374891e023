#include "render/reference/memory_budget.h"

#include <algorithm>

#include "render/platform/system.h"

namespace escapade {

MemoryBudget::MemoryBudget(std::size_t limit, std::function<bool()> reclaim)
    : limit_(limit), automatic_limit_(physical_memory() / 2), reclaim_(std::move(reclaim)) {}

void MemoryBudget::allow_for_card(std::size_t bytes) {
  // A table that a small card cannot hold is still drawn, by the CPU.
  constexpr std::size_t least = std::size_t{4} << 30;
  automatic_limit_ = std::min(automatic_limit_.load(), std::max(bytes / 4 * 3, least));
}

MemoryBudget::Lease MemoryBudget::take(std::size_t bytes) {
  *used_ += bytes;
  Lease lease(used_.get(), [used = used_, bytes](const void*) { *used -= bytes; });
  while (used() > limit()) {
    if (!reclaim_ || !reclaim_()) throw BudgetError("the memory budget is used up");
  }
  return lease;
}

}  // namespace escapade
