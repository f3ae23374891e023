// Measures what the eye picks out in an unfinished frame, against the picture that it would settle to. All are in 8-bit
// steps, and softness alone scores low on each.
#pragma once

#include "tests/support/files.h"

namespace escapade::testing {

struct Flaws {
  /// How much more the fine detail depends on a pixel's place in a grid of 8 by 8: a mesh, or blocks.
  double pattern = 0;
  /// The sharpest change of colour or of detail along a whole row or column that the true picture does not have.
  double seam = 0;
  /// The worst difference between the mean colours of regions, a sixth of the picture high.
  double flash = 0;
};

Flaws flaws_of(const Image& frame, const Image& settled);

/// The mean difference within `radius` pixels of a place.
double difference_around(const Image& a, const Image& b, Complex<double> place, int radius);

/// Writes frames side by side, into the folder that ESCAPADE_FILMSTRIPS names, if it is set.
void save_filmstrip(const std::string& name, const std::vector<Image>& frames);

}  // namespace escapade::testing
