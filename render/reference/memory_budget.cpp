#include "render/reference/memory_budget.h"

namespace escapade {

MemoryBudget::Lease MemoryBudget::take(std::size_t bytes) {
  *used_ += bytes;
  Lease lease(used_.get(), [used = used_, bytes](const void*) { *used -= bytes; });
  while (used() > limit()) {
    if (!reclaim_ || !reclaim_()) throw BudgetError("the memory budget is used up");
  }
  return lease;
}

}  // namespace escapade
