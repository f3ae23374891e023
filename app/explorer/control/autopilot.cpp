#include "app/explorer/control/autopilot.h"
#include "render/navigate/unskew.h"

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

/// Folded formulas have whole areas of noise, in which a dive would stay for ever.
constexpr double noise_roughness = 0.45;
/// Measuring the skew must not hold up a frame.
constexpr std::int64_t most_skew_steps = 5000;

double eased_share(Seconds elapsed) { return 1 - std::exp(-elapsed / turning_time); }

/// What a dive looks for in one sketch. Lone filaments are dull, and noise or the edge of the interior soon costs
/// millions of iterations.
class Taste {
 public:
  Taste(const Sketch& sketch, const std::vector<Landmark>& landmarks) {
    if (landmarks.empty()) return;
    std::vector<double> counts;
    double crowding = 0;
    for (const Landmark& landmark : landmarks) {
      counts.push_back(landmark.count);
      crowding += landmark.crowding / static_cast<double>(landmarks.size());
    }
    std::ranges::sort(counts);
    const double depth = std::max(sketch.view().log2_zoom(), 0.0);
    // Spirals lie close to the interior, and the slowest places lead there. Each visit makes all that follows slower.
    const bool is_shallow = depth < 8;
    const bool seeks_riches = sketch.scene().formula.is_conformal() && (is_shallow || crowding < rich_crowding) &&
                              counts[counts.size() / 2] < 500 + 60 * depth;
    best_count_ = counts[counts.size() * (seeks_riches ? 90 : 50) / 100];
    best_enclosure_ = is_shallow && seeks_riches ? 0.25 : 0;
  }

  [[nodiscard]] double appeal(const Landmark& landmark) const {
    return -6 * std::abs(landmark.crowding - rich_crowding) - 3 * std::abs(landmark.enclosure - best_enclosure_) -
           2 * std::abs(std::log2((landmark.count + 1) / (best_count_ + 1)));
  }

 private:
  static constexpr double rich_crowding = 0.08;

  double best_count_ = 0;
  double best_enclosure_ = 0;
};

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
  std::vector<Landmark> landmarks = sketch.landmarks();
  const bool has_noise = !sketch.scene().formula.is_conformal();
  if (has_noise)
    std::erase_if(landmarks,
                  [](const Landmark& landmark) { return landmark.roughness + landmark.enclosure > noise_roughness; });
  const Taste taste(sketch, landmarks);
  for (const Landmark& landmark : landmarks) {
    const double whim = 0.4 * static_cast<double>(random_()) / std::mt19937::max();
    const double score = taste.appeal(landmark) - (has_noise ? 12 * (landmark.roughness + landmark.enclosure) : 0) +
                         whim - norm(landmark.place - aim) / (reach * reach) - 2 * norm(landmark.place);
    if (best && score <= best_score) continue;
    best = landmark.place;
    best_score = score;
  }
  target_ = best ? std::optional(sketch.view().point_at(*best)) : std::nullopt;
  chosen_at_ = sketch.view().log2_zoom();
  if (!target_ || !has_noise || sketch.scene().set == SetKind::julia) return;
  Scene around = sketch.scene();
  around.view.centre = *target_;
  around.iterations = std::min(around.iterations.value_or(most_skew_steps), most_skew_steps);
  stretch_ = unskewed(around).stretch;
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
  View next = view.zoomed(octaves, anchor_);
  // It keeps pace with the zoom, so that it never runs ahead of the sketch.
  const double share = 1 - std::exp(-std::abs(octaves));
  if (stretch_) next.stretch = blend(view.stretch, 1 - share, *stretch_, share);
  return next;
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
