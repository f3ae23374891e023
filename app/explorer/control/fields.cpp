#include "app/explorer/control/fields.h"

#include <fmt/format.h>

#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"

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
  return field == Field::bailout ? fmt::format("{}", scene.bailout) : decimal_of(scene, field).text();
}

Scene with_field(Scene scene, Field field, std::string_view text) {
  if (field == Field::iterations) {
    scene.iterations = parse_iterations(text);
  } else if (field == Field::bailout) {
    scene.bailout = parse_real(text, "bailout");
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
