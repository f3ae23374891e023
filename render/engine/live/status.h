// What a live picture is asked to show, and how far it has got.
#pragma once

#include <memory>

#include "render/engine/live/sketch.h"
#include "render/engine/plan/arithmetic.h"
#include "render/engine/plan/iteration_limit.h"
#include "render/engine/plan/reference_keeper.h"
#include "render/math/samples/warp.h"

namespace escapade {

/// What the window asks for. The renderer compares it with the last one to decide what to redo.
struct Request {
  Scene scene;
  Size size;
  int samples = 1;
  Warp warp;
  /// Of an endless zoom. With each new one the view leaps back, to where the picture is the same.
  std::int64_t lap = 0;

  /// Whether what the other showed belongs where the two views say. If not, it is best left where it is on screen.
  [[nodiscard]] bool shares_plane_with(const Request& other) const {
    return scene.same_iteration(other.scene) && lap == other.lap && warp == other.warp &&
           (warp.count == 0 || (scene.view == other.scene.view && size == other.size));
  }

  bool operator==(const Request&) const = default;
};

/// A picture goes down this list, and any change sends it back up.
enum class Stage : std::uint8_t {
  reference,  ///< It waits for an exact reference, and makes do with a rough one if there is any.
  sampling,   ///< Some pixels have no sample of their own.
  resting,    ///< All have. Anti-aliasing waits for the view and the colours to keep still.
  smoothing,  ///< Further samples are being added.
  settled,
  failed,  ///< The last picture stays until the request changes.
};

/// Why a picture has failed.
enum class Fault : std::uint8_t { other, too_deep };

struct RenderStatus {
  Stage stage = Stage::sampling;
  double progress = 0;  ///< Of this stage.
  ReferenceWait wait;   ///< In the first.
  std::int64_t limit = first_automatic_limit;
  Levels levels{};
  Arithmetic arithmetic;
  /// Samples of the present scene are at most this many pixels apart. None if some of the screen has none.
  std::optional<double> spacing;
  std::string failure;
  Fault fault = Fault::other;
  /// Of the latest view that had samples all over. Null at first.
  std::shared_ptr<const Sketch> sketch;

  [[nodiscard]] bool is_busy() const { return stage != Stage::settled && stage != Stage::failed; }
  [[nodiscard]] bool awaits_first_picture() const { return stage == Stage::reference && !spacing; }
  [[nodiscard]] bool has_every_sample() const {
    return stage == Stage::resting || stage == Stage::smoothing || stage == Stage::settled;
  }
};

}  // namespace escapade
