// How far a raster is from having all its samples.
#pragma once

#include "render/backend/backend.h"

namespace escapade {

/// blank -> patchy -> started -> complete, as passes sweep the raster. One quick sweep goes all the way.
enum class Fill : std::uint8_t {
  blank,     ///< Its memory has not been written.
  patchy,    ///< Some samples are pending.
  started,   ///< None is pending, but some need more iterations.
  complete,  ///< Every sample is final.
};

class Filling {
 public:
  [[nodiscard]] Fill state() const { return state_; }
  [[nodiscard]] bool has_no_gaps() const { return state_ == Fill::started || state_ == Fill::complete; }
  /// The one under way.
  [[nodiscard]] Sweep sweep() const { return sweep_; }
  /// Those that have ended since there was new work.
  [[nodiscard]] int sweeps() const { return sweeps_; }

  /// Takes in what a backend made of `sweep()`.
  void record(Sweep sweep) {
    sweep_ = sweep.is_over() ? Sweep{} : sweep;
    if (sweep.is_over()) {
      ++sweeps_;
      state_ = sweep.left_work ? Fill::started : Fill::complete;
    } else if (state_ == Fill::blank) {
      state_ = Fill::patchy;
    }
  }

  /// Some samples have become pending.
  void open_gaps() { *this = Filling(Fill::patchy); }
  /// Samples that were final may not be any more, as after a raised limit.
  void reopen() { *this = Filling(state_ == Fill::complete ? Fill::started : state_); }
  /// The order of the tiles is about to change.
  void restart_sweep() { sweep_ = {}; }

  Filling() = default;

 private:
  explicit Filling(Fill state) : state_(state) {}

  Fill state_ = Fill::blank;
  Sweep sweep_;
  int sweeps_ = 0;
};

}  // namespace escapade
