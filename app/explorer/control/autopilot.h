// Steers a zoom by the sketches of the picture, so that it keeps to the boundary.
#pragma once

#include <memory>
#include <random>

#include "render/engine/live/sketch.h"
#include "render/platform/watcher.h"

namespace escapade {

/// The share of its full speed at which a steered zoom may go on: it waits for a sketch that has fallen behind.
double pace_allowed(const Sketch& sketch, const View& view);

/// Dives for ever.
class Autopilot {
 public:
  explicit Autopilot(unsigned seed) : random_(seed) {}

  /// The view a moment later. Where there is nothing in sight but blank or noise, it backs out until there is.
  View steer(const View& view, const std::shared_ptr<const Sketch>& sketch, Seconds elapsed);

 private:
  void choose_target(const Sketch& sketch);

  std::mt19937 random_;
  std::shared_ptr<const Sketch> seen_;
  std::optional<Point> target_;
  double chosen_at_ = 0;            ///< The log2 of the zoom.
  std::optional<Stretch> stretch_;  ///< That takes out the skew around the target.
  ScreenOffset anchor_{};
  double speed_ = 0;  ///< Octaves a second.
};

/// Keeps a zoom at the cursor from running into blank.
class Steering {
 public:
  /// Where to zoom. That is the cursor itself while there is detail near it.
  ScreenOffset anchor(ScreenOffset cursor, const View& view, const std::shared_ptr<const Sketch>& sketch,
                      Seconds elapsed);

 private:
  std::shared_ptr<const Sketch> seen_;
  std::optional<Point> nearest_;
  ScreenOffset pull_{};
};

}  // namespace escapade
