#include "tests/bench/baselines.h"

#include "cuda/card.h"

extern "C" const char escapade_baseline_kernels[];  // NOLINT(*-avoid-c-arrays)

namespace escapade::bench {
namespace {

template <class Real>
double timed(const std::string& name, Extent blocks, Extent threads, const void* job) {
  Card::started(0).enter();
  static CUmod_st* const module = load_module(escapade_baseline_kernels, "load the baselines");
  CUfunction kernel = find_kernel(module, name + (std::is_same_v<Real, float> ? "_float" : "_double"));
  const Event start = make_event();
  const Event end = make_event();
  check(driver().cuEventRecord(start.get(), nullptr), "record an event");
  launch(kernel, blocks, threads, {job}, nullptr);
  check(driver().cuEventRecord(end.get(), nullptr), "run a baseline");
  check(driver().cuEventSynchronize(end.get()), "run a baseline");
  float milliseconds = 0;
  check(driver().cuEventElapsedTime(&milliseconds, start.get(), end.get()), "time a baseline");
  return milliseconds;
}

Extent blocks_for(int width, int height, int side) {
  return {static_cast<unsigned>((width + side - 1) / side), static_cast<unsigned>((height + side - 1) / side)};
}

}  // namespace

template <class Real>
double time_per_pixel(const BaselineJob<Real>& job) {
  return timed<Real>("per_pixel", blocks_for(job.width, job.height, 16), {16, 16}, &job);
}

template <class Real>
double time_tile_queue(const BaselineJob<Real>& job) {
  return timed<Real>("tile_queue", blocks_for(job.width, job.height, tile), {tile}, &job);
}

template <class Real>
double measure_peak() {
  constexpr int blocks = 16384;
  constexpr int threads = 256;
  const PeakJob<Real> job{0.5, nullptr};
  return 1e3 * blocks * threads * chains * peak_steps / timed<Real>("multiply_add", {blocks}, {threads}, &job);
}

template double time_per_pixel(const BaselineJob<float>&);
template double time_per_pixel(const BaselineJob<double>&);
template double time_tile_queue(const BaselineJob<float>&);
template double time_tile_queue(const BaselineJob<double>&);
template double measure_peak<float>();
template double measure_peak<double>();

}  // namespace escapade::bench
