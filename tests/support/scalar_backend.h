// A backend that takes every pixel through the scalar code of its walker, as the GPU does. The CPU backend has SIMD
// loops of its own for most walkers, so without this a machine with no GPU would never run that code.
#pragma once

#include "render/backend/backend.h"

namespace escapade::testing {

std::unique_ptr<Backend> make_scalar_backend();

}  // namespace escapade::testing
