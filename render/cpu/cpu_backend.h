// The backend that needs no GPU: SIMD loops on a thread pool.
#pragma once

#include "render/backend/backend.h"
#include "render/platform/thread_pool.h"

namespace escapade {

enum class CpuLoops : std::uint8_t {
  simd,
  plain,  ///< One pixel at a time, by the very code that the GPU runs. Tests reach that code in this way.
};

/// Uses every core.
std::unique_ptr<Backend> make_cpu_backend(Priority priority = Priority::normal, CpuLoops loops = CpuLoops::simd);

}  // namespace escapade
