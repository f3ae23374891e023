// Writes a line of text into a picture.
#pragma once

#include <span>

#include "render/scene/view.h"

namespace escapade {

/// At the bottom left, white on a dark plate, at a size that suits the picture. `text` is ASCII, and `rgb` is packed
/// 8-bit rows. Throws std::runtime_error in a build that has no font.
void stamp_caption(std::span<std::uint8_t> rgb, Size size, std::string_view text);

}  // namespace escapade
