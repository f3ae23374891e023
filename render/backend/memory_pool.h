// Keeps backend memory that has been let go for the next taker: a moving picture makes and drops sheets in every frame,
// and a device takes far longer to allocate than to reuse.
#pragma once

#include <list>

#include "render/backend/backend.h"

namespace escapade {

/// It must outlive what it lends. A backend runs jobs in order, so a block can go back while jobs still read it.
class MemoryPool {
 public:
  explicit MemoryPool(Backend& backend) : backend_(backend) {}
  MemoryPool(const MemoryPool&) = delete;
  MemoryPool& operator=(const MemoryPool&) = delete;
  ~MemoryPool() = default;

  /// At least `bytes`, uninitialised.
  Memory borrow(std::size_t bytes);
  /// Makes `memory` hold at least `bytes`, and not far more. If it has to change, its contents are lost.
  void fit(Memory& memory, std::size_t bytes);
  /// Frees all that is not lent.
  void trim();

  [[nodiscard]] Backend& backend() const { return backend_; }

 private:
  using Blocks = std::list<Memory>;

  /// Frees the oldest spare blocks until they hold at most `bytes`.
  void keep_spare(std::size_t bytes);

  Backend& backend_;
  Blocks lent_;
  Blocks spare_;  ///< The most recently used first.
  std::size_t most_lent_bytes_ = 0;
};

}  // namespace escapade
