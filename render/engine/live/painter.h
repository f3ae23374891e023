// Turns the sheets of a live picture into the pixels of the screen.
#pragma once

#include "render/engine/live/sheet_stack.h"

namespace escapade {

/// Queues the jobs that write every pixel of `screen`, in backend memory, top row first. `sums` is null unless the
/// pixels are complete and anti-aliasing has begun.
void paint_sheets(MemoryPool& pool, SheetStack& sheets, const Colours& colours, const Light* sums, ScreenPixel* screen);

}  // namespace escapade
