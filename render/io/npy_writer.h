// Streams counts into a NumPy array: little-endian int64, shape (height, width), top row first.
#pragma once

#include "render/math/sample.h"
#include "render/platform/atomic_file.h"
#include "render/scene/view.h"

namespace escapade {

void write_npy_header(AtomicFile& file, Size size);

/// A sample that does not escape within the limit is written as -1.
void write_npy_counts(AtomicFile& file, std::span<const Sample> samples, std::int64_t limit);

}  // namespace escapade
