// Places as people type them on forums, in books and on web pages. A text is applied only if every number in it is
// accounted for. docs/files.md has the rules.
#include <fmt/format.h>

#include <algorithm>

#include "render/io/formats.h"
#include "render/io/native/scene_keys.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/io/typed/labels.h"
#include "render/io/typed/typed_formula.h"

namespace escapade {
namespace {

/// Past this zoom, a Julia view is unlikely to show anything of another c.
constexpr long shallow_zoom = 16;

Decimal number_of(const LabelledValue& found, char unit = '\0') {
  std::string_view text = found.value;
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  if (text.ends_with(unit) || (unit == 'i' && text.ends_with('j'))) text.remove_suffix(1);
  return parse_number(text, found.label.empty() ? "the value" : found.label);
}

bool is_written_as_point(const LabelledValue& found) {
  const std::string& value = found.value;
  const bool is_enclosed = value.starts_with('(') || value.starts_with('[');
  const bool is_pair = value.find_first_of(",;") != nowhere && (is_enclosed || std::ranges::count(value, '.') == 2);
  return is_pair || (value.find_first_of("ij") != nowhere && value.find_first_of("+-", 1) != nowhere);
}

/// As it stood in the text, with the last words before it.
std::string quoted(const LabelledValue& found) {
  const std::string_view label = std::string_view(found.label).substr(found.label.find_last_of(",;&") + 1);
  const std::vector<std::string_view> before = words(label);
  std::string last(before.empty() ? "" : before.back());
  if (before.size() > 1 && is_among(last, " of is at ")) last = fmt::format("{} {}", before[before.size() - 2], last);
  return in_quotes(trim(fmt::format("{}{} {}", last, found.is_explicit ? ":" : "", found.value)));
}

/// The numbers of a text. Each is taken out as it is understood, and none may be left.
class Numbers {
 public:
  explicit Numbers(const std::string& plain) : values_(find_values(plain)) {}

  template <class Test>
  std::optional<LabelledValue> take_if(const Test& test) {
    const auto first = std::ranges::find_if(values_, test);
    if (first == values_.end()) return std::nullopt;
    LabelledValue found = *first;
    std::erase_if(values_, [&](const LabelledValue& other) {
      if (test(other) && other.value != found.value)
        throw InputError(
            fmt::format("it gives one thing twice, as {} and {}; keep one place", quoted(found), quoted(other)));
      return test(other);
    });
    return found;
  }

  std::optional<LabelledValue> take(Meaning meaning) {
    return take_if([meaning](const LabelledValue& found) { return found.meaning == meaning; });
  }

  /// From a label for each part, or from one for both.
  std::optional<Point> take_point(Meaning both, Meaning re_part, Meaning im_part, const char* what) {
    const auto whole = take_if([both](const LabelledValue& found) {
      if (found.meaning != both) return false;
      return both == Meaning::c ? found.is_explicit || is_written_as_point(found) : has_two_parts(found.value);
    });
    const auto re = take(re_part);
    const auto im = take(im_part);
    if (whole && (re || im))
      throw InputError(
          fmt::format("it gives {} twice, as {} and {}; keep one place", what, quoted(*whole), quoted(re ? *re : *im)));
    if (whole) return parse_complex(whole->value, whole->label);
    if (re && im) return Point{number_of(*re), number_of(*im, 'i')};
    if (re || im) throw InputError(fmt::format("it gives no {} part of {}", re ? "imaginary" : "real", what));
    return std::nullopt;
  }

  void require_none_left() const {
    if (values_.empty()) return;
    throw InputError(
        fmt::format("{} is not understood; label it, as in Re, Im or Zoom, or leave it out", quoted(values_[0])));
  }

 private:
  std::vector<LabelledValue> values_;
};

std::optional<Decimal> take_zoom(Numbers& numbers, Size size) {
  if (const auto unclear = numbers.take(Meaning::unclear_size))
    throw InputError(fmt::format("{} can mean a radius, a width or a zoom; call it one of those", quoted(*unclear)));
  const auto zoom_for = [](const LabelledValue& length, double heights) {
    const Decimal value = number_of(length);
    if (value.sign() <= 0) throw InputError(fmt::format("{} must be positive", length.label));
    return Decimal::significant(wide(4 * heights) / value.to_wide(), 15);
  };
  std::optional<Decimal> zoom;
  if (const auto found = numbers.take(Meaning::zoom)) zoom = number_of(*found, 'x');
  for (const auto& [meaning, heights] : {std::pair(Meaning::radius, 0.5), {Meaning::height, 1.0}}) {
    const auto length = numbers.take(meaning);
    if (!length) continue;
    const Decimal own = zoom_for(*length, heights);
    if (!zoom) zoom = own;
    if (std::abs(log2_abs(own.to_wide()) - log2_abs(zoom->to_wide())) > 0.1)
      throw InputError(fmt::format("{} does not agree with the zoom {}; keep one", quoted(*length), zoom->brief()));
  }
  // Beside a height, a width only tells the shape of the picture.
  const auto width = numbers.take(Meaning::width);
  return width && !zoom ? zoom_for(*width, 1.0 * size.width / size.height) : zoom;
}

double degrees_of(const LabelledValue& angle) {
  const double value = number_of(angle).to_double();
  const std::string& unit = angle.next_word;
  if (unit == "rad" || unit.starts_with("radian") || unit == "rads") return degrees(value);
  for (const char* other : {"pi", "\u03c0", "tau", "turn", "rev", "grad", "gon"}) {
    if (unit.starts_with(other))
      throw InputError(
          fmt::format("the angle {} is not understood; give it in degrees", in_quotes(angle.value + " " + unit)));
  }
  return value;
}

/// What a text says. Any of it may be missing.
struct TypedPlace {
  std::optional<Point> centre;
  std::optional<Point> c;
  std::optional<Point> unlabelled;
  bool names_julia = false;
  bool names_mandelbrot = false;
  bool names_embedded_julia = false;  ///< Such a set lies within the Mandelbrot set.
  KeyValues keys;                     ///< All but the set, the centre and c.

  void set(const char* key, std::string text) { keys[key] = {{std::move(text)}, key}; }

  void set_point(const char* re, const char* im, const Point& point) {
    set(re, point.re.text());
    set(im, point.im.text());
  }
};

/// None unless the whole text is one complex number.
std::optional<Point> as_one_point(const std::string& plain) {
  if (plain.find_first_not_of("0123456789.,;+-*^()[]{}eijx \t\n") != nowhere) return std::nullopt;
  if (!has_two_parts(plain))
    throw InputError(fmt::format("{} is only one number; a place needs two, as in -0.75+0.1i", in_quotes(trim(plain))));
  return parse_complex(plain, "the point");
}

void take_formula_keys(MentionedFormula formula, Numbers& numbers, bool names_multibrot, TypedPlace& place) {
  if (const auto power = numbers.take(Meaning::power))
    formula.set_power(import_formula(number_of(*power).to_double(), 0).degree());
  if (names_multibrot && !formula.power) throw InputError("it speaks of a Multibrot set, but gives no power");
  if (formula.folds) place.set("folds", letters_of({2, *formula.folds}));
  if (formula.folds || formula.power) place.set("power", std::to_string(formula.power.value_or(2)));
}

TypedPlace find_place(std::string plain, Size size) {
  const auto says = [&plain](const char* word) { return plain.find(word) != nowhere; };
  TypedPlace place{.unlabelled = as_one_point(plain),
                   .names_julia = says("julia"),
                   .names_mandelbrot = says("mandelbrot"),
                   .names_embedded_julia = says("embedded julia") || says("julia morph")};
  if (place.unlabelled) return place;
  if (plain.find_first_of("0123456789=") == nowhere)
    throw InputError("it is not a location or palette of any known format");
  const MentionedFormula formula = take_formula(plain);
  Numbers numbers(plain);
  take_formula_keys(formula, numbers, says("multibrot") || says("multicorn"), place);
  if (const auto zoom = take_zoom(numbers, size)) place.set("zoom", zoom->text());
  place.centre = numbers.take_point(Meaning::centre, Meaning::re, Meaning::im, "the centre");
  place.c = numbers.take_point(Meaning::c, Meaning::c_re, Meaning::c_im, "c");
  const auto is_bare_point = [](const LabelledValue& found) {
    return found.meaning == Meaning::none && is_written_as_point(found);
  };
  if (const auto point = place.centre ? std::nullopt : numbers.take_if(is_bare_point))
    (place.c ? place.centre : place.unlabelled) = parse_complex(point->value, "the point");
  if (const auto angle = numbers.take(Meaning::rotation)) {
    const bool is_reversed =
        says("anticlockwise") || says("counterclockwise") || says("anti-clockwise") || says("counter-clockwise");
    place.set("rotate", fmt::format("{}", is_reversed ? -degrees_of(*angle) : degrees_of(*angle)));
  }
  for (const auto& [meaning, key] :
       {std::pair(Meaning::iterations, "iterations"), {Meaning::period, "period"}, {Meaning::bailout, "bailout"}}) {
    if (const auto found = numbers.take(meaning)) place.set(key, number_of(*found).text());
  }
  if (!place.centre && !place.c && !place.unlabelled && place.keys.empty())
    throw InputError("it is not a location or palette of any known format");
  numbers.require_none_left();
  return place;
}

/// Whether the one point of a text is the c of a Julia set, and not a centre in the Mandelbrot set.
bool is_julia_constant(const TypedPlace& place, SetKind on_screen) {
  const bool has_zoom = place.keys.contains("zoom");
  if (place.names_embedded_julia) return false;
  if (!place.names_julia) {
    // A point alone is what the user would be choosing in that view.
    const bool is_alone = !has_zoom && !place.centre && !place.keys.contains("folds");
    return is_alone && on_screen == SetKind::julia;
  }
  if (!has_zoom) return place.c || !place.names_mandelbrot;
  if (place.c && !place.names_mandelbrot) return true;
  throw InputError(
      "it speaks of a Julia set and gives a zoom, but only one point; give both c and the centre, or leave out the "
      "word Julia");
}

Document read_typed_place(std::string_view text, const OpenContext& context) {
  TypedPlace place = find_place(plain_text(text), context.size);
  const std::optional<Point> point = place.centre ? place.centre : place.c ? place.c : place.unlabelled;
  if (!point) throw InputError("it gives no centre; label the parts Re and Im");
  Document beneath = context.beneath();
  const bool is_julia = (place.centre && place.c) || is_julia_constant(place, beneath.scene.set);
  place.set("set", is_julia ? "julia" : "mandelbrot");
  if (is_julia) place.set_point("c_re", "c_im", place.c.value_or(*point));
  if (!is_julia || (place.centre && place.c)) place.set_point("re", "im", *point);
  const bool shows_whole_set =
      is_julia && !place.keys.contains("re") &&
      (place.names_julia || beneath.scene.set != SetKind::julia || Decimal(shallow_zoom) < beneath.scene.view.zoom);
  if (shows_whole_set) beneath.scene = fresh_scene(beneath.scene, SetKind::julia, beneath.scene.formula);
  if (place.keys.contains("zoom")) beneath.scene.look.levels.reset();
  return with_keys(beneath, place.keys);
}

}  // namespace

constexpr FileFormat typed_format{"typed text", "", [](const Lines&) { return true; }, read_typed_place};

}  // namespace escapade
