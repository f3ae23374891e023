#include "app/explorer/control/autopilot.h"

#include <algorithm>

namespace escapade {
namespace {

constexpr double diving_speed = 1.2;
/// A target is known to about a cell, so it is chosen again after this many octaves.
constexpr double octaves_per_choice = 0.7;
/// Zooming about a point past the target brings that to the middle.
constexpr double overshoot = 1.7;
constexpr Seconds turning_time{0.35};

/// Detail within this many view heights of the cursor needs no steering.
constexpr double near_enough = 0.04;

double eased_share(Seconds elapsed) { return 1 - std::exp(-elapsed / turning_time); }

/// Lone filaments are dull, and noise and the edge of the interior soon cost millions of iterations.
double appeal(const Landmark& landmark) {
  constexpr double best_crowding = 0.09;
  constexpr double best_rank = 0.9;
  return -8 * std::abs(landmark.crowding - best_crowding) - 2 * std::abs(landmark.rank - best_rank) -
         4 * landmark.enclosure;
}

}  // namespace

double pace_allowed(const Sketch& sketch, const View& view) {
  constexpr double most_lag = 3;
  return std::clamp(most_lag - std::abs(view.log2_zoom() - sketch.view().log2_zoom()), 0.0, 1.0);
}

void Autopilot::choose_target(const Sketch& sketch) {
  const ScreenOffset aim = target_ ? sketch.view().locate(*target_) : ScreenOffset{};
  // A first target may be anywhere. Later ones stay near, or the dive would wobble.
  const double reach = target_ ? 0.12 : 0.5;
  std::optional<ScreenOffset> best;
  double best_score = 0;
  for (const Landmark& landmark : sketch.landmarks()) {
    const double whim = 0.4 * static_cast<double>(random_()) / std::mt19937::max();
    const double score =
        appeal(landmark) + whim - norm(landmark.place - aim) / (reach * reach) - 2 * norm(landmark.place);
    if (best && score <= best_score) continue;
    best = landmark.place;
    best_score = score;
  }
  target_ = best ? std::optional(sketch.view().point_at(*best)) : std::nullopt;
  chosen_at_ = sketch.view().log2_zoom();
}

View Autopilot::steer(const View& view, const std::shared_ptr<const Sketch>& sketch, Seconds elapsed) {
  if (!sketch) return view;
  if (sketch != seen_ && (!target_ || sketch->view().log2_zoom() > chosen_at_ + octaves_per_choice))
    choose_target(*sketch);
  seen_ = sketch;
  const ScreenOffset wanted = target_ ? scaled(view.locate(*target_), overshoot) : ScreenOffset{};
  anchor_ = anchor_ + scaled(wanted - anchor_, eased_share(elapsed));
  speed_ += ((target_ ? diving_speed : -4 * diving_speed) - speed_) * eased_share(elapsed);
  const double octaves = speed_ * pace_allowed(*sketch, view) * elapsed.count();
  return octaves == 0 ? view : view.zoomed(octaves, anchor_);
}

ScreenOffset Steering::anchor(ScreenOffset cursor, const View& view, const std::shared_ptr<const Sketch>& sketch,
                              Seconds elapsed) {
  if (std::exchange(seen_, sketch) != sketch) {
    const std::optional<ScreenOffset> place = nearest_landmark(*sketch, sketch->view().locate(view.point_at(cursor)));
    if (place) nearest_ = sketch->view().point_at(*place);
  }
  const ScreenOffset gap = nearest_ ? view.locate(*nearest_) - cursor : ScreenOffset{};
  const double distance = std::sqrt(norm(gap));
  const bool pulls = distance > near_enough && distance < 3;
  const ScreenOffset wanted = pulls ? scaled(gap, overshoot * (1 - near_enough / distance)) : ScreenOffset{};
  pull_ = pull_ + scaled(wanted - pull_, eased_share(4 * elapsed));
  return cursor + pull_;
}

}  // namespace escapade
