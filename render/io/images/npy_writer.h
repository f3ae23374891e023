// Streams counts into a NumPy array: little-endian int64, shape (height, width), top row first.
#pragma once

#include "render/math/samples/sample.h"
#include "render/platform/atomic_file.h"
#include "render/scene/view.h"

namespace escapade {

void write_npy_header(AtomicFile& file, Size size);

/// A sample that does not escape within the limit is written as -1.
void write_npy_counts(AtomicFile& file, std::span<const Sample> samples, std::int64_t limit);

/// Whether a file starts with a header just as `write_npy_header` writes it.
bool has_own_npy_header(const std::filesystem::path& path);

}  // namespace escapade
