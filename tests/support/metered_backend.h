// The CPU backend on one thread, with a clock that counts samples instead of time. What it does in a frame is the same
// on every machine.
#pragma once

#include "render/cpu/cpu_backend.h"
#include "render/cpu/loops.h"

namespace escapade::testing {

class MeteredBackend final : public Backend {
 public:
  explicit MeteredBackend(Seconds per_sample) : cost(per_sample) {}

  [[nodiscard]] BackendInfo info() const override { return {.lanes = 128}; }
  Memory allocate(std::size_t bytes) override { return cpu_->allocate(bytes); }
  Memory allocate_host(std::size_t bytes) override { return cpu_->allocate_host(bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { cpu_->copy(to, from, bytes); }
  void run(const AnyPixelJob& job) override { cpu_->run(job); }
  void finish() override {}

  Sweep iterate(const WalkJob& walker, const Pass& pass, Sweep sweep, Seconds budget) override {
    if (pass.contents == Contents::garbage) run(ForgetJob{{pass.raster}});
    std::uint32_t opened = 0;
    do {
      // With no time, a queue gives one tile.
      TileQueue queue(pass, walker.limit, tile_width, sweep, Seconds(-1));
      walk_tiles(walker, pass, queue);
      sweep = queue.sweep();
      opened += sweep.opened;
    } while (!sweep.is_over() && opened * cost < budget);
    sweep.opened = opened;
    sweep.busy = opened * cost;
    now += sweep.busy;
    return sweep;
  }

  Seconds cost;
  Seconds now{};

 private:
  static constexpr int tile_width = 16;

  std::unique_ptr<Backend> cpu_ = make_cpu_backend();
};

}  // namespace escapade::testing
