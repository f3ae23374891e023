// A layer or a lamp as one line of words, which is the same in files and flags: "stripes blend=overlay opacity=0.5".
#pragma once

#include "render/scene/look/look.h"

namespace escapade {

/// What a line leaves out is as in Layer::of. These throw InputError.
Layer parse_layer(std::string_view text);
Lamp parse_lamp(std::string_view text);

/// With every setting that matters to it.
std::string text_of(const Layer& layer);
std::string text_of(const Lamp& lamp);

/// Those of one part, between commas: a length such as 300, with a phase as in 300@0.25; or a steady level, as @0.8.
std::string waves_text(const Layer& layer, WavePart part);
void set_waves(Layer& layer, WavePart part, std::string_view text);

}  // namespace escapade
