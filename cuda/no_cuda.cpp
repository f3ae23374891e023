// Stands in for cuda/ where no usable toolkit was found.
#include <string>
#include "cuda/gpu.h"
#include "render/platform/system.h"

namespace escapade {
namespace {

[[noreturn]] void refuse() {
  throw NoDevice(
      std::string("this build has no CUDA support (it needs the CUDA Toolkit 12 or newer when it is built)") +
      (has_nvidia_card() ? "; there is an NVIDIA card, so install the toolkit and build again" : ""));
}

}  // namespace

std::string describe_cuda() { return "  build: without CUDA\n"; }
std::size_t free_card_memory() { return 0; }
DeviceMemory memory_of_card(int /*device*/) { refuse(); }
std::unique_ptr<Backend> make_cuda_backend() { refuse(); }
std::unique_ptr<Backend> make_cuda_backend_for_display() { refuse(); }
std::unique_ptr<SharedBuffer> share_buffer(Backend& /*backend*/, unsigned /*buffer*/, std::size_t /*bytes*/) {
  refuse();
}

}  // namespace escapade
