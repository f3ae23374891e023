#include "app/devices/backends.h"

#include <fmt/format.h>

#include "cuda/gpu.h"
#include "render/cpu/cpu_backend.h"
#include "render/platform/system.h"

namespace escapade {

void with_backend(BackendChoice choice, const BackendFactory& make_cuda, const Notifier& notify,
                  const std::function<void(Backend&)>& work) {
  if (choice != BackendChoice::cpu) {
    try {
      const std::unique_ptr<Backend> cuda = make_cuda();
      const BackendInfo info = cuda->info();
      for (const std::string& reason : info.passed_over) notify(reason);
      work(*cuda);
      return;
    } catch (const DeviceError& error) {
      const std::string reason = reason_to_fall_back(choice, error);
      // Without a card, the CPU is no second choice.
      if (has_nvidia_card() || dynamic_cast<const NoDevice*>(&error) == nullptr) notify("using the CPU: " + reason);
    }
  }
  work(*make_cpu_backend());
}

std::string reason_to_fall_back(BackendChoice choice, const DeviceError& error) {
  if (choice == BackendChoice::cuda) throw DeviceError(fmt::format("the CUDA backend cannot run: {}", error.what()));
  return error.what();
}

std::string describe_devices() {
  std::string text;
  try {
    const BackendInfo info = make_cuda_backend()->info();
    text = fmt::format("cuda: {} ({})\n", info.device,
                       info.fast_double ? "fast double" : "slow double, so float-only arithmetic is used");
    for (const std::string& reason : info.passed_over) text += fmt::format("cuda: {}\n", reason);
  } catch (const DeviceError& error) {
    text = fmt::format("cuda: unavailable: {}\n", error.what());
  }
  return text + describe_cuda() + fmt::format("cpu: {}\n", make_cpu_backend()->info().device);
}

}  // namespace escapade
