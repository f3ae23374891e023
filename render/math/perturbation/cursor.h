// A perturbed pixel's orbit as a study of its cycle reads it: see cycle.h.
#pragma once

#include "render/math/channels/cycle.h"
#include "render/math/perturbation/skip_move.h"

namespace escapade {

template <class View>
class PerturbedCursor {
 public:
  using Real = typename View::Real;
  using Size = typename View::Size;

  ESCAPADE_HD PerturbedCursor(const View& view, const typename View::Pixel& pixel) : view_(&view), pixel_(pixel) {}

  [[nodiscard]] ESCAPADE_HD Wide<Real> z() const { return point() + pixel_.delta(); }

  [[nodiscard]] ESCAPADE_HD bool is_sharp() const { return pixel_.is_rebased() || view_->must_rebase(pixel_, z()); }

  ESCAPADE_HD void sharpen() { pixel_.rebase(z()); }

  /// `rough` is z, or stands for it.
  ESCAPADE_HD_ONCE Move<Size> move(Wide<Size> rough) {
    const View& view = *view_;
    if (is_sharp()) sharpen();
    auto& state = pixel_.state;
    // A study takes a skip for straight, so it takes only those that are.
    const Skip<Real>* skip = view.find_skip(state.index, state.exponent, INT64_MAX, view.tolerance_bits);
    if (skip == nullptr && view.table.is_gap(state.index)) skip = SkipMove<View>::meet_gap(view, pixel_);
    if (skip == nullptr) {
      pixel_.set_delta(view.delta_after_step(pixel_, point(), z()));
      ++state.index;
      return Move<Size>::step_from(view.formula, rough);
    }
    const auto [a, b, b_im] = SkipMove<View>::move(view, pixel_, skip);
    return {{wide_from<Size>(a.factor), a.reflects}, {wide_from<Size>(b), wide_from<Size>(b_im)}, skip->length, true};
  }

 private:
  [[nodiscard]] ESCAPADE_HD Wide<Real> point() const { return view_->table.point_at(pixel_.state.index); }

  const View* view_;
  typename View::Pixel pixel_;
};

}  // namespace escapade
