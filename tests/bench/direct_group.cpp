// The direct scenes on the GPU, against the baselines and the hardware's peak.
#include "tests/bench/baselines.h"
#include "tests/bench/groups.h"
#include "tests/support/oracle.h"

namespace escapade::bench {
namespace {

constexpr Size size{3840, 2160};
constexpr int repeats = 9;

double kernel_time(Backend& gpu, const Scene& scene, Family family) {
  StillRenderer renderer(gpu, {family});
  return median_of(repeats, [&] { return milliseconds(renderer.render(scene, {size}, {}).kernels); });
}

template <class Real>
void compare(Backend& gpu, const Case& item, const DirectWalker<Real>& walker, double peak, Report& report) {
  const Memory memory = gpu.allocate(size.area() * sizeof(std::int32_t));
  const BaselineJob<Real> job{walker, size.width, size.height, memory.as<std::int32_t>()};
  const auto fetch = [&] {
    std::vector<std::int32_t> counts(size.area());
    gpu.copy(counts.data(), job.counts, memory.bytes());
    return std::vector<std::int64_t>(counts.begin(), counts.end());
  };
  const double queue = median_of(repeats, [&] { return time_tile_queue(job); });
  const std::vector<std::int64_t> queue_counts = fetch();
  const double per_pixel = median_of(repeats, [&] { return time_per_pixel(job); });
  const std::vector<std::int64_t> counts = fetch();
  const double product = kernel_time(gpu, item.scene, Family::with_double);
  const double agree =
      testing::agreement(counts, testing::render_counts(gpu, item.scene, size, {Family::with_double}).values);
  report.require(counts == queue_counts && agree > 0.9999, item.name + " has the same counts from every kernel");

  double iterations = 0;
  for (const std::int64_t count : counts) iterations += static_cast<double>(count < 0 ? walker.limit : count);
  // The same view, moved too little to see but enough to lose its symmetry.
  Scene askew = item.scene;
  askew.view = askew.view.dragged({1e-5, 1e-5});
  report.add("direct 3840x2160", item.name,
             {{"ms", product},
              {"per_pixel_ms", per_pixel},
              {"tile_queue_ms", queue},
              {"floor_ms", 4e3 * iterations / peak},
              {"speedup", per_pixel / product},
              {"asymmetric_ms", kernel_time(gpu, askew, Family::with_double)},
              {"float_only_ms", kernel_time(gpu, item.scene, Family::float_only)},
              {"agree", agree}});
}

}  // namespace

void run_direct(Backend& gpu, Report& report) {
  const double float_peak = median_of(repeats, measure_peak<float>);
  const double double_peak = median_of(3, measure_peak<double>);
  report.add("peak", "multiply-adds", {{"float_per_ps", float_peak / 1e12}, {"double_per_ps", double_peak / 1e12}});
  for (const Case& item : direct_cases()) {
    const WalkJob walker =
        Planner(gpu, {Family::with_double}, 0).plan(item.scene, size, item.scene.iterations.value_or(1), {}).job;
    if (walker.key == DirectWalker<float>::key) {
      compare(gpu, item, walker.as<DirectWalker<float>>(), float_peak, report);
    } else {
      compare(gpu, item, walker.as<DirectWalker<double>>(), double_peak, report);
    }
  }
}

}  // namespace escapade::bench
