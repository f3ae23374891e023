// The iteration limit of a picture: the scene's own, or else the lowest that leaves no false black.
#pragma once

#include <span>

#include "render/scene/scene.h"

namespace escapade {

/// The automatic limit climbs from here by factors of four.
constexpr std::int64_t first_automatic_limit = 1024;

/// What is known of a view, without its pixels, about whether an area that nothing has escaped from is worth waiting
/// for.
struct Prospects {
  /// A Julia set whose orbit of 0 escapes has no interior, so every area ends in time.
  bool all_escape = false;
  /// From this limit on, the view is no nearer to coming apart than it was: it lies on the edge of the interior.
  std::optional<std::int64_t> stalls_at;
  /// With folds, whole areas neither escape nor settle, so an area is no reason to go on once escapes have died down.
  bool has_chaos = false;
  /// Some area is known to escape at about this count, however quiet it is before.
  std::int64_t late_escape = 0;
};

enum class Evidence : std::uint8_t {
  picture,  ///< The samples that an export would use too.
  draft,    ///< Other samples of the same view, whose verdict may be a rung off.
};

class IterationLimit {
 public:
  enum class State : std::uint8_t {
    fixed,      ///< By the scene.
    searching,  ///< The picture may need more, or less.
    found,      ///< It depends only on the picture, not on the limits tried before.
  };

  [[nodiscard]] std::int64_t value() const { return value_; }
  [[nodiscard]] State state() const { return state_; }

  /// For a new picture. An automatic limit starts from where the last one ended, which is likely to be near.
  void follow(const Scene& scene);
  /// Judges an automatic limit by samples spread over the view, however far they have got.
  void review(std::span<const Sample> samples, Evidence evidence, const View& view, const Prospects& prospects);

 private:
  std::int64_t value_ = first_automatic_limit;
  State state_ = State::searching;
};

}  // namespace escapade
