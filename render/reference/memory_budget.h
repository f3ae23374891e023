// The host memory that all reference orbits and their tables may take together.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <stdexcept>

namespace escapade {

/// The budget does not allow the reference that a view needs.
struct BudgetError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Any thread may use it.
class MemoryBudget {
 public:
  /// Some bytes of the budget, given back when it is destroyed. It may outlive the budget.
  using Lease = std::shared_ptr<const void>;

  /// In place of a limit: half the machine's memory, and no more than suits the card.
  static constexpr std::size_t automatic = 0;

  /// When the budget is short, `reclaim` is asked to free something, until it says that there is nothing left.
  explicit MemoryBudget(std::size_t limit, std::function<bool()> reclaim = {});

  /// Throws BudgetError.
  [[nodiscard]] Lease take(std::size_t bytes);

  [[nodiscard]] std::size_t used() const { return *used_; }
  [[nodiscard]] std::size_t limit() const { return limit_ == automatic ? automatic_limit_ : limit_; }
  /// Leases that are out stay valid, even past a lower limit.
  void set_limit(std::size_t limit) { limit_ = limit; }
  /// For tables that are copied to a card with this much memory.
  void allow_for_card(std::size_t bytes);

 private:
  std::atomic<std::size_t> limit_;
  std::atomic<std::size_t> automatic_limit_;
  std::function<bool()> reclaim_;
  std::shared_ptr<std::atomic<std::size_t>> used_ = std::make_shared<std::atomic<std::size_t>>(0);
};

}  // namespace escapade
