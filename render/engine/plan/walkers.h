// Fills in the walker that iterates a scene.
#pragma once

#include "render/engine/plan/arithmetic.h"
#include "render/engine/plan/frame.h"
#include "render/math/jobs.h"
#include "render/reference/reference.h"

namespace escapade {

enum class Skipping : std::uint8_t { off, on };

AnyWalker direct_walker(const Scene& scene, Size size, std::int64_t limit, Precision precision);

/// `table` is the backend's copy of the reference's table.
AnyWalker perturbed_walker(const Scene& scene, Size size, const ReferenceNeed& need, const Reference& reference,
                           const std::byte* table, Skipping skipping, const CriticalProbe& critical);

/// The walker of a screen, made to sample a sheet that lies over it.
AnyWalker walker_for_sheet(AnyWalker any, Size screen, Size sheet, const PictureMap<double>& to_screen);

std::size_t state_bytes(const AnyWalker& walker);

/// The symmetry that holds, bit for bit, for samples at the pixel centres of the whole picture.
Symmetry exact_symmetry(const Scene& scene, Arithmetic arithmetic);

}  // namespace escapade
