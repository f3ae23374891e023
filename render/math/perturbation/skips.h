// The regime of a pixel that is still close to its reference: many steps at once, with single steps between the skips.
#pragma once

#include "render/math/perturbation/single_steps.h"
#include "render/math/perturbation/skip_move.h"

namespace escapade {

template <class View>
struct Skips {
  /// One skip, a few single steps, or both. False if the pixel has escaped or is at the limit.
  ESCAPADE_HD static bool advance(const View& view, typename View::Pixel& pixel) {
    const auto& state = pixel.state;
    const auto* skip = view.find_skip(state.index, state.exponent, view.limit - pixel.count);
    if (skip == nullptr && view.table.is_gap(state.index) && pixel.count < view.limit)
      skip = SkipMove<View>::meet_gap(view, pixel);
    if (skip != nullptr) SkipMove<View>::take(view, pixel, skip);
    const bool may_skip_on =
        skip != nullptr && view.may_skip(state.exponent) && view.table.starts[state.index].count() > 0;
    return may_skip_on || SingleSteps<View>::advance(view, pixel);
  }
};

}  // namespace escapade
