// Writes a typed formula's loops as PTX, for typed_kernel.cu. No text of the user's goes into it, only numbers.
#pragma once

#include <string>

#include "render/math/typed/loop_program.h"

namespace escapade {

std::string ptx_of(const LoopProgram& program);

}  // namespace escapade
