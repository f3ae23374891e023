// The lines of a grid on the plane, at round values, with labels that are exact at any depth.
#pragma once

#include <string>
#include <vector>

#include "render/scene/view.h"

namespace escapade {

struct GridLine {
  Decimal value;
  std::string label;
  ScreenOffset label_place;  ///< On the line.
  ScreenOffset direction;    ///< Of length 1.
};

struct Grid {
  std::vector<GridLine> of_re;
  std::vector<GridLine> of_im;
  /// What the labels leave out of numbers that are too long, and how far apart the lines are. Empty if nothing.
  std::vector<std::string> legend;
};

/// For a picture that reaches `half_width` view heights to each side.
Grid grid_for(const View& view, double half_width);

}  // namespace escapade
