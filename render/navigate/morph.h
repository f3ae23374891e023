// Julia morphing. Halfway down to a minibrot, the pattern around it appears again, doubled round that point. Doing that
// again and again builds trees, lines and spirals. docs/deep-zoom.md has the mathematics.
#pragma once

#include "render/math/samples/warp.h"
#include "render/navigate/minibrot.h"

namespace escapade {

/// What the user asks for.
struct MorphClick {
  ScreenOffset at{};
  /// How much of the old picture the new one holds. At 1, that is all that was within half a height of the middle.
  double reach = 1;
};

/// Takes f(w) to the place in the old picture that the new one shows at w.
using MorphMap = PictureMap<double>;

/// What a step will do, as far as that is known before its minibrot is. For a plain power only the origin is not exact.
MorphMap expected_map(const FoldedPower& formula, MorphClick click);
/// Whether the expected map has the turn and the shape of the real one.
inline bool has_exact_preview(const FoldedPower& formula) { return formula.folds() == 0; }

struct MorphStep {
  Minibrot minibrot;
  View view;  ///< The real place.
  MorphMap map;
};

/// Throws InputError for a scene that cannot be morphed.
void require_morphable(const Scene& scene);
/// Finds a minibrot near the click, and the view in which the pattern is doubled round it. Throws std::runtime_error if
/// there is none, or Cancelled.
MorphStep find_morph_step(const Scene& scene, MorphClick click, const Watcher& watcher = {});
/// The scene at the real place, with a limit that is high enough.
Scene morphed(Scene scene, const MorphStep& step);

/// The place under the map `found` that shows what `place` did under `expected`. For plain powers only.
ScreenOffset same_feature(const FoldedPower& formula, ScreenOffset place, const MorphMap& expected,
                          const MorphMap& found);
Warp warp_of(const FoldedPower& formula, const std::vector<MorphMap>& maps);

}  // namespace escapade
