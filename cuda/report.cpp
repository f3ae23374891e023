// What a bug report needs to know about the driver and the cards.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cuda/card.h"
#include "render/platform/system.h"

namespace escapade {
namespace {

std::vector<int> built_generations() { return {ESCAPADE_MACHINE_CODE}; }

std::string code_for(int generation) {
  int best = 0;
  for (const int built : built_generations()) {
    if (built / 10 == generation / 10 && built <= generation) best = std::max(best, built);
  }
  if (best != 0) return fmt::format("machine code for sm_{}", best);
  return "PTX, which the driver compiles at the first start; a build on this machine starts sooner";
}

std::string describe_card(CUdevice device) {
  const int generation = generation_of(device);
  std::string text = fmt::format(
      "  device {}: {}, compute capability {}.{}{}\n", device, name_of_card(device), generation / 10, generation % 10,
      attribute(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, device) != 0 ? ", with a display's watchdog" : "");
  try {
    const Card& card = Card::started(device);
    const DeviceMemory memory = memory_of_card(device);
    return text + fmt::format("    memory: {} of {} MiB free\n    loaded: {}\n    arithmetic: {}\n", memory.free >> 20,
                              memory.total >> 20, code_for(generation),
                              card.info.fast_double ? "float and double" : "float and pairs of floats");
  } catch (const DeviceError& error) {
    return text + fmt::format("    unusable: {}\n", error.what());
  }
}

}  // namespace

DeviceMemory memory_of_card(int device) {
  count_cards();
  Card::started(device).enter();
  DeviceMemory memory;
  check(driver().cuMemGetInfo(&memory.free, &memory.total), "query the device's memory");
  return memory;
}

std::size_t free_card_memory() {
  std::size_t bytes = 0;
  for (int device = 0, count = count_cards(); device < count; ++device) {
    try {
      bytes += memory_of_card(device).free;
    } catch (const DeviceError&) {
      continue;
    }
  }
  return bytes;
}

std::string describe_cuda() {
  const std::vector<int> built = built_generations();
  std::string text =
      fmt::format("  build: toolkit {}, {}\n", cuda_version_text(CUDA_VERSION),
                  built.empty() ? "no machine code" : fmt::format("machine code for sm_{}", fmt::join(built, ", sm_")));
  try {
    const std::string release = nvidia_driver_release();
    text += fmt::format("  driver: {}for CUDA up to {}\n", release.empty() ? "" : release + ", ",
                        cuda_version_text(driver_cuda_version()));
    for (int device = 0, count = count_cards(); device < count; ++device) text += describe_card(device);
  } catch (const NoDevice&) {
    text += "  remedy: if this machine has an NVIDIA card, install NVIDIA's own driver and restart\n";
  } catch (const DeviceError& error) {
    text += fmt::format("  unusable: {}\n", error.what());
  }
  return text;
}

}  // namespace escapade
