#include "render/cpu/cpu_backend.h"

#include <fmt/format.h>

#include "render/cpu/loops.h"
#include "render/platform/system.h"

namespace escapade {
namespace {

constexpr int lanes_per_thread = 64;

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(Priority priority) : pool_(ThreadPool::available_cores(), priority) {}

  [[nodiscard]] BackendInfo info() const override {
    return {.kind = BackendKind::cpu,
            .device = fmt::format("{} thread{}, {}", pool_.size(), pool_.size() == 1 ? "" : "s", instruction_set()),
            .lanes = lanes_per_thread * static_cast<int>(pool_.size())};
  }

  Memory allocate(std::size_t bytes) override { return {allocate_aligned(bytes), bytes, free_aligned}; }
  Memory allocate_host(std::size_t bytes) override { return allocate(bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { std::memcpy(to, from, bytes); }
  void finish() override {}

  Sweep iterate(const AnyWalker& walker, const Pass& pass, Sweep sweep, Seconds budget) override {
    // The time may run out before the pass has written every sample.
    if (pass.contents == Contents::garbage) run(ForgetJob{{pass.layer}});
    const bool direct =
        std::holds_alternative<DirectWalker<float>>(walker) || std::holds_alternative<DirectWalker<double>>(walker);
    TileQueue queue(pass, limit_of(walker), direct ? 64 : 16, sweep, budget);
    pool_.run([&] { walk_tiles(walker, pass, queue); });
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
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(Priority priority) { return std::make_unique<CpuBackend>(priority); }

}  // namespace escapade
