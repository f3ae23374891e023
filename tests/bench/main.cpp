// escapade-bench [--json FILE] [GROUP...]
#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "cuda/gpu.h"
#include "render/cpu/cpu_backend.h"
#include "render/platform/atomic_file.h"
#include "tests/bench/groups.h"
#include "tests/support/hard_scenes.h"

namespace escapade::bench {
namespace {

enum class Needs : std::uint8_t { gpu, cpu, either };

struct Group {
  std::string_view name;
  Needs needs;
  void (*run)(Backend&, Report&);
};

constexpr std::array groups{
#ifdef ESCAPADE_HAS_CUDA
    Group{"direct", Needs::gpu, run_direct},
#endif
    Group{"deep", Needs::gpu, run_deep},          Group{"julia", Needs::either, run_julia},
    Group{"hard", Needs::either, run_hard},       Group{"formulas", Needs::either, run_formulas},
    Group{"looks", Needs::either, run_looks},     Group{"built-in", Needs::either, run_built_in_looks},
    Group{"sparkle", Needs::either, run_sparkle}, Group{"samples", Needs::either, run_samples},
    Group{"scaling", Needs::either, run_scaling}, Group{"cpu", Needs::cpu, run_cpu},
    Group{"accuracy", Needs::gpu, run_accuracy},  Group{"sweep", Needs::either, run_sweep},
    Group{"nested", Needs::either, run_nested},   Group{"video", Needs::gpu, run_video},
    Group{"typed", Needs::either, run_typed},     Group{"typed-sweep", Needs::either, run_typed_sweep},
    Group{"long", Needs::gpu, run_long},          Group{"studio", Needs::either, run_studio},
    Group{"window", Needs::either, run_window}};

int run(std::vector<std::string> words) {
  if (words == std::vector<std::string>{"--hard-counts"}) {
    testing::print_hard_counts();
    return 0;
  }
  std::string json;
  if (const auto flag = std::ranges::find(words, "--json"); flag != words.end() && flag + 1 != words.end()) {
    json = flag[1];
    words.erase(flag, flag + 2);
  }
  for (const std::string& word : words) {
    if (std::ranges::find(groups, word, &Group::name) != groups.end()) continue;
    fmt::print("usage: escapade-bench --hard-counts\n       escapade-bench [--json FILE]");
    for (const Group& group : groups) fmt::print(" [{}]", group.name);
    fmt::print("\n");
    return word == "--help" ? 0 : 2;
  }
  Report report;
  const std::unique_ptr<Backend> cpu = make_cpu_backend();
  report.note("cpu", cpu->info().device);
  std::unique_ptr<Backend> gpu;
  try {
    gpu = make_cuda_backend();
    report.note("gpu", gpu->info().device);
  } catch (const NoDevice& error) {
    report.note("gpu", fmt::format("none, so its groups are skipped ({})", error.what()));
  }
  for (const Group& group : groups) {
    const bool wanted = words.empty() || std::ranges::find(words, group.name) != words.end();
    if (wanted && (gpu || group.needs != Needs::gpu)) group.run(gpu && group.needs != Needs::cpu ? *gpu : *cpu, report);
  }
  if (!json.empty()) write_file(json, report.json());
  return report.is_sound() ? 0 : 1;
}

}  // namespace
}  // namespace escapade::bench

int main(int count, char** words) {
  try {
    return escapade::bench::run({words + 1, words + count});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "escapade-bench: %s\n", error.what());
    return 1;
  }
}
