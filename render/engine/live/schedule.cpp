#include "render/engine/live/schedule.h"

#include <algorithm>
#include <limits>
#include <numbers>

namespace escapade {
namespace {

/// A frame may take this share of its budget more, to get all its pixels or to leave no part of the screen bare.
constexpr double overtime_share = 0.25;
constexpr double coarsest_spacing = 32;
/// Bounds the memory of drafts. A screen with more pixels has them small enough to be soft for a moment.
constexpr double most_draft_samples = 2.2e6;
/// A new draft has to be this much finer than the last to be worth its cost.
constexpr double least_gain = 1.25;
constexpr double infinity = std::numeric_limits<double>::infinity();

double area(const Situation& now) { return static_cast<double>(now.screen.area()); }

/// Finer drafts than this would cost time that the pixels themselves can use.
double finest_spacing(const Situation& now) {
  const double by_memory = std::max(1.0, std::sqrt(area(now) / most_draft_samples));
  switch (now.motion) {
    case Motion::resting: return std::max(4.0, by_memory);
    case Motion::panning: return std::max(2.0, by_memory);
    default: return by_memory;
  }
}

/// Of a draft that can be finished in this frame. It is alone if it will not last, and else leaves time for the next.
double first_spacing(const Situation& now, const Pace& pace) {
  const Seconds time = now.motion == Motion::replacing ? std::max(0.85 * now.left, 0.2 * now.budget) : 0.2 * now.budget;
  const double affordable = std::sqrt(pace.time_for(area(now)) / std::max(time, Seconds(1e-4)));
  const double keeps_lanes_busy = std::sqrt(area(now) / pace.fewest_samples());
  const double spacing = std::max(std::min({affordable, keeps_lanes_busy, coarsest_spacing}), finest_spacing(now));
  // In steps, so that the softness does not waver with every frame's timing.
  const double steps_per_octave = now.motion == Motion::replacing ? 4 : 1;
  return std::exp2(std::ceil(steps_per_octave * std::log2(spacing)) / steps_per_octave);
}

/// Coarse sheets come first. One whose slow samples outlast a sweep gives way in turn, so that a part of the picture
/// that never finishes cannot keep the rest coarse.
double rank(double spacing, int sweeps) { return (sweeps + 1) / (spacing * spacing); }

}  // namespace

Chore next_chore(const Situation& now, const Pace& pace) {
  if (now.pixels.state() == Fill::complete) return {};
  const Seconds with_overtime = now.left + overtime_share * now.budget;
  double finest_complete = infinity;
  bool is_covered = now.pixels.has_no_gaps();
  for (const DraftFacts& draft : now.drafts) {
    if (draft.filling.state() == Fill::complete) finest_complete = std::min(finest_complete, draft.spacing);
    is_covered = is_covered || draft.filling.has_no_gaps();
  }
  // A try at all the pixels that was cut short has misjudged them. The next might too, so a draft comes first.
  const bool may_try_all =
      now.pixels.sweeps() == 0 && (now.pixels.sweep().next_tile == 0 || finest_complete <= coarsest_spacing);
  if (may_try_all && with_overtime > Seconds{} && pace.time_for(now.missing_pixels) <= with_overtime)
    return {Chore::Kind::all_pixels, with_overtime};

  // Even a frame that has lost its overtime to the pixels gets some more for a first draft.
  const Seconds time = is_covered ? now.left : std::max(with_overtime, overtime_share * now.budget);
  if (time <= Seconds{}) return {};

  Chore best;
  double best_rank = infinity;
  const auto consider = [&](Chore step, double its_rank) {
    if (its_rank >= best_rank) return;
    best = step;
    best_rank = its_rank;
  };
  double finest = finest_complete;
  double coarsest_open = 0;
  for (const DraftFacts& draft : now.drafts) {
    const bool is_open = draft.can_go_on && draft.filling.state() != Fill::complete;
    if (!is_open || draft.spacing >= finest_complete || draft.spacing * std::numbers::sqrt2 < finest_spacing(now))
      continue;
    consider({Chore::Kind::draft, time, draft.index}, rank(draft.spacing, draft.filling.sweeps()));
    finest = std::min(finest, draft.spacing);
    coarsest_open = std::max(coarsest_open, draft.spacing);
  }

  const double first = first_spacing(now, pace);
  if (!is_covered && coarsest_open * 2 < first) return {Chore::Kind::new_draft, time, 0, first};
  const bool pixels_last = now.motion == Motion::resting || now.motion == Motion::panning;
  const double goal = now.motion == Motion::replacing ? first : finest_spacing(now);
  if (!now.pixels.has_no_gaps() && finest > least_gain * goal) {
    const double spacing = std::max(goal, std::min(finest / 2, first));
    consider({Chore::Kind::new_draft, time, 0, spacing}, rank(spacing, 0));
  }
  if (pixels_last || now.pixels.has_no_gaps())
    consider({Chore::Kind::pixels_by_focus, time}, rank(1, now.pixels.sweeps()));
  return best;
}

}  // namespace escapade
