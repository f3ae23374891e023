// Owns the backend memory behind a Layer.
#pragma once

#include "render/engine/backend.h"
#include "render/engine/walkers.h"

namespace escapade {

class LayerStore {
 public:
  explicit LayerStore(Backend& backend) : backend_(backend) {}

  /// The samples become garbage.
  void reshape(Size size, DetailKind detail);
  /// Makes room for this walker's states. Earlier ones may be lost, unless they were of the same walker type.
  void hold_states(const AnyWalker& walker);
  /// Every sample becomes pending.
  void clear();
  /// Paused pixels will start again.
  void drop_states();
  /// What was at (x, y) is now at (x + right, y + down), and what that exposes is pending.
  void shift(int right, int down);

  [[nodiscard]] const Layer& layer() const { return layer_; }

 private:
  Backend& backend_;
  Memory samples_;
  Memory details_;
  Memory states_;
  Layer layer_;
};

/// Where the top left pixel is sampled in a band that starts at `first_row`. Sample 0 is the pixel's centre; later
/// ones spread evenly over the pixel.
PixelOffset corner_offset(Size picture, int first_row, int sample);

}  // namespace escapade
