#include "tests/bench/cpu_baselines.h"

#include <atomic>

#include "render/engine/sampling/sample_raster.h"
#include "render/math/walk/built_in_walkers.h"
#include "render/platform/thread_pool.h"
#include "tests/bench/baselines.h"

#if defined(__x86_64__) && defined(__ELF__)
#define ESCAPADE_WITH_FMA __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define ESCAPADE_WITH_FMA
#endif

namespace escapade::bench {
namespace {

ESCAPADE_WITH_FMA void direct_row(const DirectWalker<double>& walker, Size size, int y, std::int64_t* counts) {
  const BaselineJob<double> job{walker, size.width, size.height, nullptr};
  for (int x = 0; x < size.width; ++x) counts[x] = job.count(x, y);
}

ESCAPADE_WITH_FMA void perturbed_row(const PerturbWalker<double, NoTracker>& walker, PixelOffset left, int width,
                                     std::int64_t* counts) {
  for (int x = 0; x < width; ++x) {
    PerturbWalker<double, NoTracker>::Pixel pixel{};
    Sample sample = Sample::pending();
    for (Status status = walker.begin(pixel, {left.right + static_cast<float>(x), left.up});
         !sample.is_final_for(walker.limit); status = Status::running) {
      while (status == Status::running) status = walker.advance(pixel);
      PlaneValues unused{};
      sample = walker.conclude(pixel, status, unused);
    }
    counts[x] = sample.escapes_within(walker.limit) ? sample.count() : -1;
  }
}

}  // namespace

std::vector<std::int64_t> scalar_counts(const Plan& plan, Size size) {
  std::vector<std::int64_t> counts(size.area());
  std::atomic<int> next = 0;
  ThreadPool(ThreadPool::available_cores()).run([&] {
    for (int y = next++; y < size.height; y = next++) {
      std::int64_t* const row = &counts[Size{size.width, y}.area()];
      if (plan.job.key == DirectWalker<double>::key) {
        direct_row(plan.job.as<DirectWalker<double>>(), size, y, row);
      } else {
        perturbed_row(plan.job.as<PerturbWalker<double, NoTracker>>(), corner_offset(size, y, 0), size.width, row);
      }
    }
  });
  return counts;
}

}  // namespace escapade::bench
