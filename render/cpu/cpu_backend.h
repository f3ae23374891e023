// The backend that needs no GPU: SIMD loops on a thread pool.
#pragma once

#include "render/backend/backend.h"
#include "render/platform/thread_pool.h"

namespace escapade {

/// Uses every core.
std::unique_ptr<Backend> make_cpu_backend(Priority priority = Priority::normal);

}  // namespace escapade
