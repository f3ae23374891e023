// Decides what a live picture computes next: the pixels themselves if there is time for them all, and otherwise
// whatever mends the worst of the picture, from the coarsest draft to the finest.
#pragma once

#include <algorithm>
#include <span>

#include "render/engine/live/motion.h"
#include "render/engine/sampling/filling.h"

namespace escapade {

/// What one launch did.
struct Effort {
  Seconds time{};
  double new_samples = 0;  ///< Zero if it only carried on with old ones.
};

/// What a sample of the present view costs, going by the latest frame that took new ones.
class Pace {
 public:
  /// `lanes` is the backend's.
  explicit Pace(int lanes) : lanes_(lanes) {}

  void begin_frame() { frame_ = {}; }

  void record(Effort effort) {
    // A few stray samples say little about the rest.
    if (effort.new_samples < lanes_ / 16) return;
    frame_ = {frame_.time + effort.time, frame_.new_samples + std::max(effort.new_samples, lanes_)};
    per_sample_ = frame_.time / frame_.new_samples;
  }

  [[nodiscard]] Seconds time_for(double samples) const { return per_sample_ * samples; }
  /// Fewer samples than this would be no quicker.
  [[nodiscard]] double fewest_samples() const { return lanes_ / 4; }

 private:
  double lanes_;
  Effort frame_;
  Seconds per_sample_{};
};

/// A sheet that covers the screen and shows the present scene.
struct DraftFacts {
  std::size_t index;  ///< For the caller.
  double spacing;
  Filling filling;
  bool can_go_on;  ///< Pixels of an earlier view only wait to be replaced.
};

struct Situation {
  Motion motion;
  Size screen;
  Filling pixels;
  double missing_pixels;
  std::span<const DraftFacts> drafts;
  Seconds budget;  ///< Of the whole frame.
  Seconds left;    ///< Of that. A frame may run over, so this may be negative.
};

struct Chore {
  enum class Kind : std::uint8_t {
    none,
    all_pixels,       ///< At once, in the backend's quickest order.
    pixels_by_focus,  ///< Outwards from the focus.
    draft,
    new_draft,
  };

  Kind kind = Kind::none;
  Seconds time{};
  std::size_t index = 0;  ///< Of a draft.
  double spacing = 0;     ///< Of a new one.
};

Chore next_chore(const Situation& now, const Pace& pace);

}  // namespace escapade
