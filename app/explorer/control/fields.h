// The exact text fields of the panel.
#pragma once

#include "render/scene/scene.h"

namespace escapade {

enum class Field : std::uint8_t { re, im, zoom, c_re, c_im, iterations, bailout };

/// With every digit.
std::string field_text(const Scene& scene, Field field);

/// A whole complex number in the field of either part sets both. Throws InputError for text that is no valid value.
Scene with_field(Scene scene, Field field, std::string_view text);

}  // namespace escapade
