// The way from one key frame to the next.
#pragma once

#include "render/navigate/follow.h"

namespace escapade {

/// A Flight, except that c changes on the spot wherever both views can go along with it.
class Passage {
 public:
  Passage(const Scene& from, const Scene& to);

  /// `share` runs from 0 to 1, where the result is exactly `from` and `to`.
  [[nodiscard]] Scene at(double share) const;
  [[nodiscard]] std::optional<Fade> fade(double share) const { return flight_.fade(share); }
  [[nodiscard]] double length() const { return flight_.length(); }
  /// An end whose reference is likely to serve that point, or null.
  [[nodiscard]] const Scene* anchor(double share) const { return morphs_ ? nullptr : &flight_.nearer_end(share); }

 private:
  Scene from_;
  Scene to_;
  bool morphs_;
  Flight flight_;
};

}  // namespace escapade
