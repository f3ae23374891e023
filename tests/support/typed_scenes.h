// Scenes of typed formulas, and a way to find deep ones.
#pragma once

#include "render/backend/backend.h"
#include "render/engine/plan/planner.h"

namespace escapade::testing {

using Keys = std::vector<std::pair<std::string, std::string>>;

/// As flags would set it.
Scene typed_scene(std::string_view formula, const Keys& keys = {});

/// Zooms in by that many octaves along seeded places where the count changes fast, and fixes a limit that suits the
/// end. None if the detail runs out. Throws BeyondReach.
std::optional<Scene> dived(Backend& backend, Scene scene, double octaves, unsigned seed);

/// A third of its height beside a minibrot in the view, where every orbit passes a critical point closely.
std::optional<Scene> beside_minibrot(const Scene& scene);

/// A seeded step of a few random terms.
std::string random_formula(unsigned seed);

struct TypedPlace {
  const char* name;
  Scene scene;
};

/// Deep views that each need some part of the method: a dip, a fold, a pole, a hybrid, an asymptote, a tangency.
std::vector<TypedPlace> hard_typed_places();

}  // namespace escapade::testing
