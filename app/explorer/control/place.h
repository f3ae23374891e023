// Where the user is in both sets: what undo restores.
#pragma once

#include <tuple>
#include <utility>

#include "render/scene/scene.h"

namespace escapade {

/// `upright_home` for use in every frame, since measuring a whole set takes a good part of one.
class KeptHome {
 public:
  const View& of(SetKind set, const Formula& formula) {
    const std::pair key(set, formula);
    if (std::exchange(key_, key) != key) view_ = upright_home(set, formula);
    return view_;
  }

 private:
  std::optional<std::pair<SetKind, Formula>> key_;
  View view_;
};

struct Place {
  Scene scene;  ///< Of the set that commands act on.
  View other;   ///< The view that the other set keeps meanwhile.
  std::optional<Levels> other_levels;

  explicit Place(Scene start) : scene(std::move(start)), other(upright_home(opposite(scene.set), scene.formula)) {}

  [[nodiscard]] const View& view_of(SetKind set) const { return set == scene.set ? scene.view : other; }
  View& view_of(SetKind set) { return set == scene.set ? scene.view : other; }

  [[nodiscard]] Scene scene_of(SetKind set) const {
    Scene result = scene;
    if (set != scene.set) std::tie(result.set, result.view, result.look.levels) = std::tie(set, other, other_levels);
    return result;
  }

  /// Lets commands act on the other set, and changes neither picture.
  void turn_over() {
    scene.set = opposite(scene.set);
    std::swap(scene.view, other);
    std::swap(scene.look.levels, other_levels);
  }

  bool operator==(const Place&) const = default;
};

}  // namespace escapade
