// The exact text fields of the panel.
#pragma once

#include "render/scene/scene.h"

namespace escapade {

enum class Field : std::uint8_t { re, im, zoom, c_re, c_im, iterations, bailout };

/// With every digit.
std::string field_text(const Scene& scene, Field field);

/// After a drag of that many pixels. `limit` is the one in use. A drag of c is left to the Controller.
Scene with_field_dragged(Scene scene, Field field, double pixels, std::int64_t limit);
/// With the value that the formula's whole set is shown at.
Scene with_field_reset(const Scene& scene, Field field);
/// A whole complex number in the field of either part sets both. Throws InputError for text that is no valid value.
Scene with_field(Scene scene, Field field, std::string_view text);

}  // namespace escapade
