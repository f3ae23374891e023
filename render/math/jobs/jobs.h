// The jobs that treat each pixel on its own. Every backend builds its kernels for them from this list.
#pragma once

#include <variant>

#include "render/math/jobs/film_jobs.h"
#include "render/math/jobs/screen_jobs.h"
#include "render/math/jobs/smoothing_jobs.h"
#include "render/math/samples/warp.h"

namespace escapade {

// NOLINTBEGIN(*-macro-usage, *-macro-parentheses): a CUDA kernel needs a name, which only a macro can make.
// clang-format off
#define ESCAPADE_PIXEL_JOBS(JOB) \
  JOB(ForgetJob) JOB(SurveyJob) JOB(AccumulateJob) JOB(SelectJob) JOB(DevelopJob) JOB(InterleaveJob) JOB(ShadeJob) \
  JOB(ResampleJob) JOB(PaintJob) JOB(SeedJob) JOB(FeatherJob) JOB(ColourJob) JOB(BackclothJob) JOB(ComposeJob) \
  JOB(WarpJob) JOB(ShrinkJob) JOB(BlurJob)
// clang-format on

template <class Ignored, class... Jobs>
using VariantOfRest = std::variant<Jobs...>;

#define AND_JOB(Job) , Job
using AnyPixelJob = VariantOfRest<void ESCAPADE_PIXEL_JOBS(AND_JOB)>;
#undef AND_JOB
// NOLINTEND(*-macro-usage, *-macro-parentheses)

}  // namespace escapade
