// Everything that a backend can be asked to run.
#pragma once

#include <variant>

#include "render/math/colour/film_jobs.h"
#include "render/math/colour/screen_jobs.h"
#include "render/math/colour/smoothing_jobs.h"
#include "render/math/walk/direct.h"
#include "render/math/walk/perturb.h"

namespace escapade {

using AnyWalker =
    std::variant<DirectWalker<float>, DirectWalker<FloatPair>, DirectWalker<double>, DirectWalker<float, Tracker>,
                 DirectWalker<FloatPair, Tracker>, DirectWalker<double, Tracker>, PerturbWalker<float, NoTracker>,
                 PerturbWalker<FloatPair, NoTracker>, PerturbWalker<double, NoTracker>, PerturbWalker<float, Tracker>,
                 PerturbWalker<FloatPair, Tracker>, PerturbWalker<double, Tracker>,
                 DirectWalker<float, NoTracker, Formula>, DirectWalker<double, NoTracker, Formula>,
                 DirectWalker<float, SkewTracker, Formula>, DirectWalker<double, SkewTracker, Formula>,
                 PerturbWalker<float, NoTracker, Formula>, PerturbWalker<FloatPair, NoTracker, Formula>,
                 PerturbWalker<double, NoTracker, Formula>, PerturbWalker<float, SkewTracker, Formula>,
                 PerturbWalker<FloatPair, SkewTracker, Formula>, PerturbWalker<double, SkewTracker, Formula>>;

inline std::int64_t limit_of(const AnyWalker& walker) {
  return std::visit([](const auto& any) { return any.limit; }, walker);
}

using AnyPixelJob = std::variant<ForgetJob, SurveyJob, AccumulateJob, SelectJob, DevelopJob, InterleaveJob, ShadeJob,
                                 ResampleJob, PaintJob, SeedJob, FeatherJob, ColourJob, BackclothJob, ComposeJob>;

}  // namespace escapade
