// Writes the loop of a program.
#pragma once

#include "render/math/channels/channels.h"
#include "render/math/typed/loop_program.h"
#include "render/scene/program/routine.h"

namespace escapade {

/// Every number is loaded from `constants`, so that a loop's operations stay the same while a parameter moves.
struct ProgramLoop {
  LoopProgram loops;
  std::vector<double> constants;
};

ProgramLoop write_loop(const Routine& routine, const Channels& channels);

}  // namespace escapade
