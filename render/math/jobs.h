// Everything that a backend can be asked to run.
#pragma once

#include <variant>

#include "render/math/direct.h"
#include "render/math/perturb.h"
#include "render/math/pixel_jobs.h"

namespace escapade {

using AnyWalker =
    std::variant<DirectWalker<float>, DirectWalker<FloatPair>, DirectWalker<double>, PerturbWalker<float, NoTracker>,
                 PerturbWalker<FloatPair, NoTracker>, PerturbWalker<double, NoTracker>, PerturbWalker<float, Tracker>,
                 PerturbWalker<FloatPair, Tracker>, PerturbWalker<double, Tracker>>;

using AnyPixelJob = std::variant<ForgetJob, SurveyJob, AccumulateJob, PaintJob, DevelopJob, ResampleJob>;

}  // namespace escapade
