#include "tests/cuda/fault.h"

#include "cuda/card.h"

namespace escapade::testing {

void cause_device_fault() {
  Card::started(0).enter();
  CUmodule module = load_module(
      ".version 7.0\n.target sm_75\n.address_size 64\n.visible .entry fault(.param .u32 unused) { trap; }\n",
      "load the fault");
  const std::uint32_t unused = 0;
  launch(find_kernel(module, "fault"), {}, {}, {&unused}, nullptr);
  driver().cuStreamSynchronize(nullptr);
}

}  // namespace escapade::testing
