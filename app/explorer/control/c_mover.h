// Changes c, taking a zoomed Julia view along. At great depth that takes longer than a frame, so it runs in the
// background and skips to the latest c asked for.
#pragma once

#include <variant>
#include "render/navigate/follow.h"
#include "render/platform/task.h"

namespace escapade {

enum class CChange : std::uint8_t {
  gradual,  ///< If the structure is lost, c stops there.
  jump,     ///< c gets there in any case, if need be with a view of the whole set.
};

class CMover {
 public:
  void aim(const Point& c, CChange change) { motion_ = Aimed{c, change}; }
  void play(CPath path, double turns_per_second, const Point& start) {
    motion_ = OnPath{{start, CChange::gradual}, std::move(path), turns_per_second};
  }
  /// A step that is under way is finished.
  void pause();
  /// Where c will be.
  [[nodiscard]] const Point& goal(const Scene& scene) const { return is_moving() ? aimed().c : scene.c; }
  [[nodiscard]] bool is_moving() const { return !std::holds_alternative<AtRest>(motion_); }
  [[nodiscard]] bool is_playing() const { return std::holds_alternative<OnPath>(motion_); }
  void stop();

  /// For a Julia scene. Throws LostStructure.
  void tick(Scene& scene, Following following, Seconds elapsed);

 private:
  struct AtRest {};
  struct Aimed {
    Point c;
    CChange change;
  };
  struct OnPath : Aimed {
    CPath path;
    double turns_per_second;
    double turns = 0;
  };

  /// Only while it is moving.
  [[nodiscard]] const Aimed& aimed() const {
    return is_playing() ? std::get<OnPath>(motion_) : std::get<Aimed>(motion_);
  }
  void follow(Scene& scene, const Aimed& goal);

  std::variant<AtRest, Aimed, OnPath> motion_;
  Scene start_;
  std::optional<Task<Scene>> task_;
};

}  // namespace escapade
