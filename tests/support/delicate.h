// Seeded scenes near cusps, necks and minibrots, where counts hang on the last digits of the arithmetic.
#pragma once

#include "render/scene/scene.h"

namespace escapade::testing {

struct DelicateScene {
  Scene scene;
  Size size;
};

DelicateScene delicate_scene(unsigned seed);

}  // namespace escapade::testing
