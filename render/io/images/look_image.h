// Reads the image of a look.
#pragma once

#include "render/scene/look/look.h"

namespace escapade {

/// From the bytes of a PNG or a JPEG. Throws InputError if it is neither, is damaged, or is past a limit.
LookImage decode_look_image(std::string file);

/// For a decoder, once it has read the size and before it takes memory. Throws InputError.
void make_room(DecodedImage& image, std::size_t width, std::size_t height);

}  // namespace escapade
