#include "render/io/typed_place.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "render/io/labels.h"
#include "render/io/names.h"
#include "render/io/numbers.h"
#include "render/io/text.h"

namespace escapade {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
/// A whole width or height from this on is in pixels.
constexpr long least_pixels = 16;
/// Past this zoom, a Julia view is unlikely to show anything of another c.
constexpr long shallow_zoom = 16;

Decimal number_of(const LabelledValue& found, char unit = '\0') {
  std::string_view text = found.value;
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  if (text.ends_with(unit) || (unit == 'i' && text.ends_with('j'))) text.remove_suffix(1);
  return parse_number(text, found.label.empty() ? "the value" : found.label);
}

bool is_in_pixels(const LabelledValue& found) {
  if (found.meaning < Meaning::height || found.value.find_first_not_of("0123456789xp") != nowhere) return false;
  return found.value.find_first_of("xp") != nowhere || !(number_of(found) < Decimal(least_pixels));
}

bool is_written_as_point(const LabelledValue& found) {
  const std::string& value = found.value;
  const bool is_pair = (value.starts_with('(') || value.starts_with('[')) && value.find_first_of(",;") != nowhere;
  return is_pair || (value.find_first_of("ij") != nowhere && value.find_first_of("+-", 1) != nowhere);
}

class Finder {
 public:
  Finder(std::string_view text, Repeats repeats) : values_(find_values(text)), repeats_(repeats) {
    std::erase_if(values_, is_in_pixels);
  }

  TypedPlace place(Size size) {
    if (const LabelledValue* centre = only(Meaning::centre); centre != nullptr && has_two_parts(centre->value)) {
      const Point point = parse_complex(centre->value, centre->label);
      place_.re = point.re;
      place_.im = point.im;
    }
    if (const LabelledValue* re = only(Meaning::re)) place_.re = number_of(*re);
    if (const LabelledValue* im = only(Meaning::im)) place_.im = number_of(*im, 'i');
    find_c();
    if (!place_.re || !place_.im) find_unlabelled_point();
    find_zoom(size);
    if (const LabelledValue* angle = only(Meaning::rotation)) place_.rotation = number_of(*angle).to_double();
    if (const LabelledValue* limit = only(Meaning::iterations))
      place_.iterations = parse_iterations(number_of(*limit).text());
    return place_;
  }

 private:
  /// Explicit labels go before words in a sentence. Null if there is neither.
  const LabelledValue* only(Meaning meaning) {
    const bool has_explicit = std::ranges::any_of(
        values_, [meaning](const LabelledValue& found) { return found.meaning == meaning && found.is_explicit; });
    const LabelledValue* first = nullptr;
    for (const LabelledValue& found : values_) {
      if (found.meaning != meaning || found.is_explicit != has_explicit) continue;
      if (first == nullptr) first = &found;
      if (found.value == first->value) continue;
      const std::string trouble = fmt::format("it gives {} twice, as {} and {}", in_quotes(first->label),
                                              in_quotes(first->value), in_quotes(found.value));
      if (repeats_ == Repeats::refuse) throw InputError(trouble + "; keep one place");
      place_.warnings.push_back(trouble + "; the first is used");
      break;
    }
    return first;
  }

  void find_c() {
    const LabelledValue* const re = only(Meaning::c_re);
    const LabelledValue* const im = only(Meaning::c_im);
    if ((re == nullptr) != (im == nullptr)) throw InputError("it gives only one part of c");
    if (re != nullptr) {
      place_.c = {number_of(*re), number_of(*im, 'i')};
    } else if (const LabelledValue* c = only(Meaning::c); c != nullptr && (c->is_explicit || is_written_as_point(*c))) {
      place_.c = parse_complex(c->value, c->label);
    }
  }

  void find_unlabelled_point() {
    for (const LabelledValue& found : values_) {
      if (found.meaning != Meaning::none && found.meaning != Meaning::centre) continue;
      if (found.meaning == Meaning::none && is_written_as_point(found)) {
        const Point point = parse_complex(found.value, "the point");
        if (place_.unlabelled_point.value_or(point) != point) throw InputError("it has several points; keep one place");
        place_.unlabelled_point = point;
      } else if (stray_.empty() && found.value.find('.') != nowhere) {
        stray_ = found.value;
      }
    }
    // It may well be the missing coordinate, so the rest must not be applied without it.
    if (!stray_.empty() && !place_.unlabelled_point && !place_.c)
      throw InputError(fmt::format("it has no whole centre, and nothing says what {} is; label the parts Re and Im",
                                   in_quotes(stray_)));
  }

  void find_zoom(Size size) {
    const auto zoom_for = [](const LabelledValue& length, double heights) {
      const Decimal value = number_of(length);
      if (value.sign() <= 0) throw InputError(fmt::format("{} must be positive", length.label));
      return Decimal::significant(wide(4 * heights) / value.to_wide(), 15);
    };
    if (const LabelledValue* zoom = only(Meaning::zoom)) {
      place_.zoom = number_of(*zoom, 'x');
    } else if (const LabelledValue* radius = only(Meaning::radius)) {
      place_.zoom = zoom_for(*radius, 0.5);
    } else if (const LabelledValue* height = only(Meaning::height)) {
      place_.zoom = zoom_for(*height, 1);
    } else if (const LabelledValue* width = only(Meaning::width)) {
      place_.zoom = zoom_for(*width, 1.0 * size.width / size.height);
    } else if (const LabelledValue* unclear = only(Meaning::unclear_size)) {
      place_.warnings.push_back(
          fmt::format("{} was not used, as it can mean a radius, a width or a zoom; call it one of those",
                      in_quotes(unclear->label)));
    }
  }

  std::vector<LabelledValue> values_;
  Repeats repeats_;
  TypedPlace place_;
  std::string stray_;
};

/// A point alone is what the user would be choosing in that view.
Document with_point(const Scene& base, const Point& point) {
  Document document{base};
  Scene& scene = document.scene;
  (scene.set == SetKind::julia ? scene.c : scene.view.centre) = point;
  if (scene.set == SetKind::julia && Decimal(shallow_zoom) < scene.view.zoom)
    scene = fresh_scene(scene, SetKind::julia);
  return document;
}

/// None unless the whole text is one complex number.
std::optional<Point> as_one_point(std::string_view text) {
  const std::string plain = lowercase(plain_signs(unwrap_digits(text)));
  if (plain.find_first_not_of("0123456789.,;+-*^()[]{}eijx \t\n") != nowhere) return std::nullopt;
  if (!has_two_parts(plain))
    throw InputError(fmt::format("{} is only one number; a place needs two, as in -0.75+0.1i", in_quotes(trim(text))));
  return parse_complex(plain, "the point");
}

}  // namespace

TypedPlace find_place(std::string_view text, Size size, Repeats repeats) { return Finder(text, repeats).place(size); }

Formula formula_named_in(std::string_view text) {
  const std::string lower = replaced(replaced(lowercase(text), "mandelbar", "tricorn"), "-", " ");
  if (lower.find("multibrot") != nowhere)
    throw InputError("it speaks of a Multibrot set; open the place without that word, and then set the power");
  // Longer names hold shorter ones, and come later.
  const NamedFormula* found = named_formulas.data();
  for (const NamedFormula& name : std::span(named_formulas).subspan(1)) {
    const std::string title = lowercase(name.title);
    const bool is_longer = title.find(lowercase(found->title)) != nowhere || found->folds == 0;
    if (lower.find(title) != nowhere && is_longer) found = &name;
  }
  if (found->folds != 0 && (lower.find("power") != nowhere || lower.find("cubic") != nowhere))
    throw InputError(fmt::format(
        "it speaks of the {} and of a power; open the place without that word, and then set the power", found->title));
  return {2, found->folds};
}

Document read_typed_place(std::string_view text, const OpenContext& context) {
  if (const auto point = as_one_point(text)) return with_point(context.base, *point);
  const TypedPlace place = find_place(text, context.size, Repeats::refuse);
  if (place.re.has_value() != place.im.has_value())
    throw InputError(fmt::format("it gives no {} part of the centre", place.re ? "imaginary" : "real"));
  const std::optional<Point> centre = place.re && place.im ? Point{*place.re, *place.im} : place.unlabelled_point;
  const std::optional<Point> point = centre ? centre : place.c;
  if (!point) {
    throw InputError(place.zoom ? "it gives a zoom but no centre; label the parts Re and Im"
                                : "it is not a location or palette of any known format");
  }
  const std::string lower = lowercase(text);
  const Formula formula = formula_named_in(text);
  const bool names_julia = lower.find("julia") != nowhere;
  const bool names_mandelbrot = lower.find("mandelbrot") != nowhere;

  Document document{fresh_scene(context.base, SetKind::mandelbrot, formula)};
  Scene& scene = document.scene;
  if ((centre && place.c) || (names_julia && (place.c || (!place.zoom && !names_mandelbrot)))) {
    scene = fresh_scene(context.base, SetKind::julia, formula);
    scene.c = place.c.value_or(*point);
    if (centre && place.c) scene.view.centre = *centre;
  } else if (!place.zoom && !place.re && !names_mandelbrot && formula.is_quadratic()) {
    document = with_point(context.base, *point);
  } else {
    scene.view.centre = *point;
    if (!place.zoom && context.base.set == SetKind::mandelbrot) scene.view.zoom = context.base.view.zoom;
    if (!place.zoom) document.warnings.emplace_back("it gives no zoom, so that is left as it was");
  }
  scene.view.zoom = place.zoom.value_or(scene.view.zoom);
  scene.view.rotate = place.rotation.value_or(scene.view.rotate);
  // A limit that suited the last place says nothing about this one.
  if (place.iterations || place.zoom) scene.iterations = place.iterations;
  document.warnings.insert(document.warnings.end(), place.warnings.begin(), place.warnings.end());
  return document;
}

}  // namespace escapade
