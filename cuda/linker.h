// Links a formula's loops to their kernel, through the driver and on a thread of its own.
#pragma once

#include <span>

#include "cuda/card.h"

namespace escapade {

/// The relocatable code of a kernel that lacks its loops, as a fatbin.
std::span<const char> unlinked_kernel(KernelKey key);

/// Every backend of a card shares the last few that were linked. Its result throws DeviceError.
Linking link_kernel(const Card& card, KernelKey key, const LoopProgram& loops);

}  // namespace escapade
