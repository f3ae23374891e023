// The host memory that all reference orbits and their tables may take together.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <stdexcept>

namespace escapade {

constexpr std::size_t default_reference_mebibytes = 4096;

/// The budget does not allow the reference that a view needs.
struct BudgetError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Any thread may use it.
class MemoryBudget {
 public:
  /// Some bytes of the budget, given back when it is destroyed. It may outlive the budget.
  using Lease = std::shared_ptr<const void>;

  /// When the budget is short, `reclaim` is asked to free something, until it says that there is nothing left.
  explicit MemoryBudget(std::size_t limit, std::function<bool()> reclaim = {})
      : limit_(limit), reclaim_(std::move(reclaim)) {}

  /// Throws BudgetError.
  [[nodiscard]] Lease take(std::size_t bytes);

  [[nodiscard]] std::size_t used() const { return *used_; }
  [[nodiscard]] std::size_t limit() const { return limit_; }
  /// Leases that are out stay valid, even past a lower limit.
  void set_limit(std::size_t limit) { limit_ = limit; }

 private:
  std::atomic<std::size_t> limit_;
  std::function<bool()> reclaim_;
  std::shared_ptr<std::atomic<std::size_t>> used_ = std::make_shared<std::atomic<std::size_t>>(0);
};

}  // namespace escapade
