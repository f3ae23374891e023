// Fills in the walker that iterates a scene of a power and its folds.
#pragma once

#include "render/engine/plan/arithmetic.h"
#include "render/math/channels/settings.h"
#include "render/math/samples/raster.h"
#include "render/reference/power_reference.h"

namespace escapade {

enum class Skipping : std::uint8_t { off, on };

/// All that a perturbed walker is made from, besides its scene.
struct ReferenceInUse {
  const ReferenceNeed& need;
  const PowerReference& reference;
  const std::byte* table;  ///< The backend's copy of the reference's.
  Skipping skipping;
  const CriticalProbe& critical;
};

ChannelSettings channel_settings(const Scene& scene);

/// A direct job needs no reference.
WalkJob make_job(const Scene& scene, Size size, std::int64_t limit, Arithmetic arithmetic,
                 const ReferenceInUse* reference);

/// The job of a screen, made to sample a sheet that lies over it.
WalkJob job_for_sheet(const WalkJob& job, Size screen, Size sheet, const PictureMap<double>& to_screen);

/// The symmetry that holds, bit for bit, for samples at the pixel centres of the whole picture.
Symmetry exact_symmetry(const Scene& scene, Arithmetic arithmetic);

}  // namespace escapade
