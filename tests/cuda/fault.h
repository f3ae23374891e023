#pragma once

namespace escapade::testing {

/// Runs a kernel that traps. Every later CUDA call in this process fails.
void cause_device_fault();

}  // namespace escapade::testing
