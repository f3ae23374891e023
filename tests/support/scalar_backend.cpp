#include "tests/support/scalar_backend.h"

#include "render/cpu/cpu_backend.h"
#include "render/cpu/tile_queue.h"

namespace escapade::testing {
namespace {

template <class Walker>
void walk_pixel(const Walker& walker, const Pass& pass, PixelAddress at, TileQueue& queue) {
  typename Walker::Pixel pixel{};
  Status status = pass.open(walker, at, pixel);
  for (std::uint32_t runs = 0; status != Status::idle; ++runs) {
    if (status != Status::running) {
      status = pass.close(walker, at, pixel, status);
    } else if (runs < pass.run_quota) {
      status = walker.advance(pixel);
    } else {
      pass.pause(walker, at, pixel);
      queue.note_left_work();
      return;
    }
  }
}

class ScalarBackend final : public Backend {
 public:
  [[nodiscard]] BackendInfo info() const override { return cpu_->info(); }
  Memory allocate(std::size_t bytes) override { return cpu_->allocate(bytes); }
  Memory allocate_host(std::size_t bytes) override { return cpu_->allocate_host(bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { cpu_->copy(to, from, bytes); }
  void run(const AnyPixelJob& job) override { cpu_->run(job); }
  void finish() override {}

  Sweep iterate(const AnyWalker& any, const Pass& pass, Sweep sweep, Seconds budget) override {
    if (pass.contents == Contents::garbage) run(ForgetJob{{pass.layer}});
    TileQueue queue(pass, limit_of(any), 16, sweep, budget);
    for (Tile tile; queue.take(tile);) {
      for (int y = tile.top; y < tile.bottom; ++y) {
        for (int x = tile.left; x < tile.right; ++x)
          std::visit([&](const auto& walker) { walk_pixel(walker, pass, queue.address(x, y), queue); }, any);
      }
    }
    return queue.sweep();
  }

 private:
  std::unique_ptr<Backend> cpu_ = make_cpu_backend();
};

}  // namespace

std::unique_ptr<Backend> make_scalar_backend() { return std::make_unique<ScalarBackend>(); }

}  // namespace escapade::testing
