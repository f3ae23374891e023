// Values of c whose Julia sets of z^2 + c have names.
#pragma once

#include <array>

#include "render/scene/decimal.h"

namespace escapade {

struct FamousC {
  const char* id;
  const char* title;
  const char* re;
  const char* im;

  [[nodiscard]] Point c() const { return {Decimal::parse(re), Decimal::parse(im)}; }
};

constexpr std::array famous_values{
    FamousC{"circle", "The circle", "0", "0"},
    FamousC{"basilica", "The basilica", "-1", "0"},
    FamousC{"rabbit", "Douady's rabbit", "-0.122561166876653620", "0.744861766619744237"},
    FamousC{"airplane", "The airplane", "-1.754877666246692760", "0"},
    FamousC{"kokopelli", "Kokopelli", "-0.156520166833755062", "1.032247108922831802"},
    FamousC{"cauliflower", "The cauliflower", "0.25", "0"},
    FamousC{"san-marco", "San Marco", "-0.75", "0"},
    FamousC{"siegel", "A Siegel disc", "-0.390540870218400051", "-0.586787907346968751"},
    FamousC{"feigenbaum", "Feigenbaum's point", "-1.401155189092050601", "0"},
    FamousC{"dendrite", "The dendrite", "0", "1"},
    FamousC{"segment", "The segment", "-2", "0"},
    FamousC{"dust", "Cantor dust", "0.3", "0.6"}};

}  // namespace escapade
