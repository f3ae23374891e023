// What kind of change the picture is going through, which decides what is worth computing.
#pragma once

#include "render/engine/plan/frame.h"
#include "render/engine/plan/planner.h"

namespace escapade {

enum class Motion : std::uint8_t {
  resting,    ///< Nothing has changed in this frame.
  panning,    ///< By whole pixels, so samples at the pixel centres stay of use.
  drifting,   ///< Zooming or turning, slowly enough for a draft to last some frames.
  replacing,  ///< No sample lasts beyond a frame: c is moving, or the zoom is headlong.
};

/// The screen and what is about to come onto it, in its pixels.
struct Outlook {
  PixelBox soon;   ///< A sheet that does not reach this far is due to be renewed.
  PixelBox later;  ///< A new one reaches this far.
};

class MotionTracker {
 public:
  [[nodiscard]] Motion motion() const { return motion_; }
  [[nodiscard]] Heading heading() const { return heading_; }
  [[nodiscard]] Outlook outlook(Size screen) const;

  /// `to_before` takes the pixels of the new view to those of the last one.
  void view_moved(const PictureMap<double>& to_before, Size screen, Seconds now);
  void panned(PixelShift shift) { begin(Motion::panning, {.origin = {-1.0 * shift.right, -1.0 * shift.down}}); }
  void replaced() { begin(Motion::replacing, {}); }
  /// Until the next change, the picture rests.
  void end_frame() { begin(Motion::resting, {}); }

 private:
  void begin(Motion motion, const PictureMap<double>& to_before) {
    motion_ = motion;
    to_before_ = to_before;
    heading_ = {};
  }

  Motion motion_ = Motion::resting;
  PictureMap<double> to_before_;
  Heading heading_;
  std::optional<Seconds> zoomed_in_at_;
};

}  // namespace escapade
