#include "app/explorer/control/fields.h"

#include <fmt/format.h>

#include "app/explorer/control/number_range.h"
#include "render/io/native/formula_keys.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

template <class AnyScene>
auto& decimal_of(AnyScene& scene, Field field) {
  switch (field) {
    case Field::re: return scene.view.centre.re;
    case Field::im: return scene.view.centre.im;
    case Field::c_re: return scene.c.re;
    case Field::c_im: return scene.c.im;
    default: return scene.view.zoom;
  }
}

}  // namespace

std::string field_text(const Scene& scene, Field field) {
  if (field == Field::iterations) return scene.iterations ? std::to_string(*scene.iterations) : "auto";
  if (field == Field::bailout && !scene.formula.spec().has_bailout) return "none";
  return field == Field::bailout ? fmt::format("{}", scene.bailout) : decimal_of(scene, field).text();
}

Scene with_field_dragged(Scene scene, Field field, double pixels, std::int64_t limit) {
  constexpr double pixels_per_height = 600;
  constexpr double pixels_per_octave = 60;
  constexpr NumberRange iterations{1, limits::iterations, "", Taper::logarithmic};
  constexpr NumberRange bailout{limits::least_bailout, limits::most_bailout, "", Taper::logarithmic};
  View& view = scene.view;
  const double move = pixels / pixels_per_height;
  if (field == Field::re || field == Field::im) {
    view.centre = view.centre.moved(view.height() * (field == Field::re ? wide(move) : wide(0, move)), view.places());
  } else if (field == Field::zoom) {
    view = view.zoomed(pixels / pixels_per_octave);
  } else if (field == Field::iterations) {
    const double wanted = iterations.dragged(static_cast<double>(scene.iterations.value_or(limit)), pixels);
    scene.iterations = std::llround(pixels > 0 ? std::ceil(wanted) : std::floor(wanted));
  } else if (field == Field::bailout) {
    scene.bailout = bailout.rounded(bailout.dragged(scene.bailout, pixels));
  }
  validate(scene);
  return scene;
}

Scene with_field_reset(const Scene& scene, Field field) {
  const Scene usual{.view = upright_home(scene.set, scene.formula),
                    .c = home_c(scene.formula),
                    .bailout = home_bailout(scene.formula)};
  return with_field(scene, field, field_text(usual, field));
}

Scene with_field(Scene scene, Field field, std::string_view text) {
  if (field == Field::iterations) {
    scene.iterations = parse_iterations(text);
  } else if (field == Field::bailout) {
    read_formula_keys({{"bailout", {{std::string(text)}, "bailout"}}}, scene);
  } else if (field != Field::zoom && text.find_first_of("ij(") != std::string_view::npos) {
    const bool is_of_c = field == Field::c_re || field == Field::c_im;
    const Point typed = parse_complex(text, "the value");
    const bool is_only_im = (field == Field::im || field == Field::c_im) && typed.re.sign() == 0;
    Point& point = is_of_c ? scene.c : scene.view.centre;
    point = {is_only_im ? point.re : typed.re, typed.im};
  } else {
    decimal_of(scene, field) = parse_number(text, "the value");
  }
  validate(scene);
  return scene;
}

}  // namespace escapade
