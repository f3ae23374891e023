#include "tests/cuda/fault.h"

namespace escapade::testing {
namespace {

__global__ void trap() { __trap(); }

}  // namespace

void cause_device_fault() {
  trap<<<1, 1>>>();
  cudaDeviceSynchronize();
}

}  // namespace escapade::testing
