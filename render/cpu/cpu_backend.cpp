#include "render/cpu/cpu_backend.h"

#include <fmt/format.h>

#include "render/cpu/loops.h"
#include "render/platform/system.h"

namespace escapade {
namespace {

constexpr int lanes_per_thread = 64;

class CpuBackend final : public Backend {
 public:
  CpuBackend(Priority priority, CpuLoops loops)
      : pool_(ThreadPool::available_cores(), priority),
        walk_(loops == CpuLoops::simd ? walk_tiles : walk_tiles_plainly) {}

  [[nodiscard]] BackendInfo info() const override {
    return {.name = "cpu",
            .device = fmt::format("{} thread{}, {}", pool_.size(), pool_.size() == 1 ? "" : "s", instruction_set()),
            .lanes = lanes_per_thread * static_cast<int>(pool_.size())};
  }

  Memory allocate(std::size_t bytes) override { return {allocate_aligned(bytes), bytes, free_aligned}; }
  Memory allocate_host(std::size_t bytes) override { return allocate(bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { std::memcpy(to, from, bytes); }
  void finish() override {}

  Sweep iterate(const WalkJob& job, const Pass& pass, Sweep sweep, Seconds budget) override {
    // The time may run out before the pass has written every sample.
    if (pass.contents == Contents::garbage) run(ForgetJob{{pass.raster}});
    TileQueue queue(pass, job.limit, has_direct_lanes(job.key) ? 64 : 16, sweep, budget);
    pool_.run([&] { (job.key.needs_loops() ? walk_typed_tiles : walk_)(job, pass, queue); });
    return queue.sweep();
  }

  void run(const AnyPixelJob& job) override {
    constexpr int rows_at_once = 8;
    const int rows = std::visit([](const auto& any) { return any.rows(); }, job);
    std::atomic<int> next = 0;
    pool_.run([&] {
      for (int row = next.fetch_add(rows_at_once); row < rows; row = next.fetch_add(rows_at_once))
        run_rows(job, row, std::min(row + rows_at_once, rows));
    });
  }

 private:
  ThreadPool pool_;
  decltype(&walk_tiles) walk_;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(Priority priority, CpuLoops loops) {
  return std::make_unique<CpuBackend>(priority, loops);
}

}  // namespace escapade
