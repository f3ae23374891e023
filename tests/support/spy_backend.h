// Passes everything on to another backend, keeps count, and fails on demand.
#pragma once

#include <atomic>
#include <optional>

#include "render/backend/backend.h"

namespace escapade::testing {

class SpyBackend final : public Backend {
 public:
  explicit SpyBackend(Backend& inner) : inner_(inner) {}
  /// Iterating throws DeviceError while `*broken` is set.
  SpyBackend(std::unique_ptr<Backend> inner, const std::atomic<bool>* broken)
      : owned_(std::move(inner)), inner_(*owned_), broken_(broken) {}

  [[nodiscard]] BackendInfo info() const override {
    BackendInfo info = inner_.info();
    info.passed_over = passed_over;
    return info;
  }

  Memory allocate_host(std::size_t bytes) override { return inner_.allocate_host(bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { inner_.copy(to, from, bytes); }
  void finish() override { inner_.finish(); }

  Memory allocate(std::size_t bytes) override {
    if (bytes > most_bytes) throw std::bad_alloc();
    allocated_bytes += bytes;
    return inner_.allocate(bytes);
  }

  Sweep iterate(const WalkJob& walker, const Pass& pass, Sweep sweep, Seconds budget) override {
    if (broken_ != nullptr && *broken_) throw DeviceError("an injected fault");
    ++passes;
    sweep = inner_.iterate(walker, pass, sweep, forced_budget.value_or(budget));
    if (time_per_sample) sweep.busy = sweep.opened * *time_per_sample;
    return sweep;
  }

  void run(const AnyPixelJob& job) override {
    ++jobs;
    inner_.run(job);
  }

  std::size_t allocated_bytes = 0;
  std::size_t most_bytes = SIZE_MAX;  ///< A larger block is refused.
  int passes = 0;
  std::vector<std::string> passed_over;
  int jobs = 0;
  std::optional<Seconds> forced_budget;
  std::optional<Seconds> time_per_sample;  ///< Reported in place of the true time.

 private:
  std::unique_ptr<Backend> owned_;
  Backend& inner_;
  const std::atomic<bool>* broken_ = nullptr;
};

}  // namespace escapade::testing
