// The CPU's inner loops, compiled for several instruction sets and chosen at run time.
#pragma once

#include "render/cpu/tile_queue.h"

namespace escapade {

/// Iterates tiles until the queue gives no more.
void walk_tiles(const AnyWalker& walker, const Pass& pass, TileQueue& queue);

/// Runs the job on the rows from `first` up to `last`.
void run_rows(const AnyPixelJob& job, int first, int last);

/// Such as "AVX2".
const char* instruction_set();

}  // namespace escapade
