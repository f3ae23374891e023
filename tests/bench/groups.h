// The parts of the benchmark. Each times the engine that the viewer runs, and keeps no result between repeats.
#pragma once

#include "render/engine/still/still_renderer.h"
#include "tests/bench/report.h"

namespace escapade::bench {

struct Case {
  std::string name;
  Scene scene;
};

std::vector<Case> direct_cases();
std::vector<Case> deep_cases();

/// Median of several coloured renders, each with a new reference.
StillStats time_render(Backend& backend, const Scene& scene, Size size, EngineOptions options, int repeats);

inline double milliseconds(Seconds time) { return 1e3 * time.count(); }

inline Size scaled_for(const Backend& backend, Size on_gpu) {
  return backend.info().shares_host_memory ? Size{on_gpu.width / 8, on_gpu.height / 8} : on_gpu;
}

void run_direct(Backend& gpu, Report& report);
void run_deep(Backend& gpu, Report& report);
void run_hard(Backend& backend, Report& report);
void run_formulas(Backend& backend, Report& report);
void run_typed(Backend& backend, Report& report);
void run_typed_sweep(Backend& backend, Report& report);
void run_looks(Backend& backend, Report& report);
void run_built_in_looks(Backend& backend, Report& report);
void run_sparkle(Backend& backend, Report& report);
void run_samples(Backend& backend, Report& report);
void run_cpu(Backend& cpu, Report& report);
void run_julia(Backend& backend, Report& report);
void run_scaling(Backend& backend, Report& report);
void run_accuracy(Backend& backend, Report& report);
void run_sweep(Backend& backend, Report& report);
void run_nested(Backend& backend, Report& report);
void run_video(Backend& backend, Report& report);
void run_window(Backend& backend, Report& report);
/// Opening deep views, dragging a parameter, morphing and an endless zoom, in the window.
void run_studio(Backend& backend, Report& report);
/// The hard views that take seconds on a card, and hours without one.
void run_long(Backend& gpu, Report& report);

}  // namespace escapade::bench
