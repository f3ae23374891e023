// The order in which a sheet is filled when that takes several frames: outwards from where the user is looking.
#pragma once

#include <vector>

#include "render/math/samples/raster.h"

namespace escapade {

/// The corners of the blocks that make up `box`, nearest to `focus` first.
std::vector<PixelAddress> blocks_around(Complex<double> focus, PixelBox box);

/// Takes out of the list, from index `first` on, the blocks that lie outside `window`. Says whether there were any.
bool drop_blocks_outside(PixelBox window, std::vector<PixelAddress>& blocks, std::size_t first);

}  // namespace escapade
