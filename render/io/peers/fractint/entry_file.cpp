// Fractint's .par and .frm.
#include <fmt/format.h>

#include "render/io/peers/fractint/colours.h"
#include "render/io/peers/fractint/formulas.h"
#include "render/io/peers/fractint/library.h"
#include "render/io/peers/peers.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

/// Corners are rounded when they are saved, so a frame this near to 4:3 and to square counts as neither stretched nor
/// skewed.
constexpr double frame_tolerance = 0.02;

bool has_square_pixels(double stretch, double skew_degrees) {
  return std::abs(radians(skew_degrees)) <= frame_tolerance && std::abs(stretch - 1) <= frame_tolerance;
}

View view_from_centre(std::vector<Decimal> values) {
  if (values.size() < 3 || values.size() > 6) throw InputError("center-mag must have 3 to 6 values");
  values.resize(6);
  if (values[2].sign() <= 0) throw InputError("the magnification in center-mag must be positive");
  const double stretch = values[3].sign() == 0 ? 1 : values[3].to_double();
  if (!has_square_pixels(std::abs(stretch), values[5].to_double())) {
    const double angle = radians(-values[4].to_double());
    const Wide<double> unit = wide(2 * std::cos(angle), 2 * std::sin(angle)) / values[2].to_wide();
    require_within(std::abs(stretch), 1e-12, 1e12, "the size of Xmag in center-mag");
    return view_with_axes({values[0], values[1]}, unit * wide(1 / stretch),
                          unit * wide(std::tan(radians(values[5].to_double())), 1));
  }
  // Reversing x is a mirror and a half turn.
  return {{values[0], values[1]}, values[2] * Decimal(2), (stretch < 0 ? 180 : 0) - values[4].to_double(), stretch < 0};
}

View view_from_corners(const std::vector<Decimal>& values) {
  if (values.size() != 4 && values.size() != 6) throw InputError("corners must have 4 or 6 values");
  const Point top_left{values[0], values[3]};
  const Point bottom_right{values[1], values[2]};
  const Point bottom_left = values.size() == 6 ? Point{values[4], values[5]} : Point{values[0], values[2]};
  const Wide<double> right = bottom_right.offset_from(bottom_left);
  const Wide<double> up = top_left.offset_from(bottom_left);
  if (right.exponent == zero_exponent || up.exponent == zero_exponent) throw InputError("the corners enclose no area");
  const Complex<double> shape = narrowed(up / right);
  if (shape.im == 0) throw InputError("the corners enclose no area");
  const Decimal half = Decimal::parse("0.5");
  const Point centre{(top_left.re + bottom_right.re) * half, (top_left.im + bottom_right.im) * half};
  if (!has_square_pixels(std::abs(shape.im) / 0.75, degrees(std::atan2(shape.re, std::abs(shape.im)))))
    return view_with_axes(centre, right * wide(0.75), up);
  return {centre, Decimal::significant(wide(4) / modulus(up), 15),
          degrees(std::atan2(right.mantissa.im, right.mantissa.re)), shape.im < 0};
}

bool is_fractint(const Lines& lines) {
  return (lines.holds({"{"}) && (lines.holds({"type="}) || lines.starts({"reset"}))) ||
         lines.holds({"center-mag=", "corners="});
}

/// A formula sets z and reads the pixel, between braces.
bool is_frm(const Lines& lines) {
  return lines.holds({"{"}) && lines.holds({"pixel"}) && lines.holds({":"}) && lines.holds({"z=", "z ="});
}

View view_of(const Items& items) {
  return items.text("center-mag").empty() ? view_from_corners(items.numbers("corners"))
                                          : view_from_centre(items.numbers("center-mag"));
}

Document with_colours_of(const Items& items, const OpenContext& context, const std::string& name) {
  Document document = context.beneath();
  if (const auto colours = read_entry_colours(items, context, document.warnings)) {
    set_palette(document.scene.look, even_palette(name, *colours));
    const std::string inside = items.word("inside", "1");
    if (inside.find_first_not_of("0123456789") == nowhere &&
        items.number("inside") < static_cast<double>(colours->size()))
      document.scene.look.inside =
          colours->at(items.has("inside") ? static_cast<std::size_t>(items.number("inside")) : 1 % colours->size());
  }
  return document;
}

/// `program` is the text of an entry of type=formula.
Document read_entry(Items items, const std::string& name, const std::optional<std::string>& program,
                    const OpenContext& context) {
  // A bare place keeps the look that is there.
  const bool has_look = items.has("colors") || items.has("reset") || items.has("type");
  add_usual_items(items);
  const View view = view_of(items);
  const EntryFormula read = read_entry_formula(items, view, program);
  Document document{fresh_scene(context.base, read.set, read.formula), name};
  Scene& scene = document.scene;
  if (read.set == SetKind::julia) scene.c = read.c;
  scene.view = view;
  scene.iterations = parse_iterations(items.text("maxiter"));
  // Fractint's own count stays under its limit.
  if (scene.iterations) scene.iterations = std::max<std::int64_t>(*scene.iterations - 1 + read.lag, 1);
  import_bailout(document, read.bailout);
  if (has_look) read_entry_look(items, context, read.lag, document);
  return document;
}

Document read_fractint(std::string_view damaged, const OpenContext& context) {
  const std::string text = without_mail_damage(damaged);
  const Block block = choose_block(text, context.entry);
  const Items items(block.body);
  if (context.purpose == OpenContext::Purpose::palette) return with_colours_of(items, context, block.name);
  if (items.word("3d", "n").find_first_of("yo") == 0) refuse("a 3D transform of an image");
  if (!items.has("type") && !items.has("reset") && !items.has("corners") && !items.has("center-mag"))
    throw InputError(fmt::format("the entry {} holds settings, but no view", in_quotes(block.name)));
  if (items.word("passes") == "o") refuse("a plot of orbits instead of escape times (passes=o)");
  if (items.word("type") != "formula") return read_entry(items, block.name, std::nullopt, context);
  return read_entry(
      items, block.name,
      FormulaLibrary(context).formula(items.text("formulaname"), items.text("formulafile", "fractint.frm"), text),
      context);
}

/// A formula has no look of its own.
Document read_frm(std::string_view text, const OpenContext& context) {
  const std::vector<NamedFormula> formulas = formulas_in(without_mail_damage(text));
  std::vector<std::string> names(formulas.size());
  std::ranges::transform(formulas, names.begin(), &NamedFormula::name);
  const NamedFormula& chosen = formulas[choose_entry(names, context.entry)];
  return read_entry(Items("formulaname=" + chosen.name), chosen.name, chosen.text, context);
}

}  // namespace

constexpr FileFormat fractint_format{"a Fractint entry", ".par", is_fractint, read_fractint};
constexpr FileFormat frm_format{"a Fractint formula", ".frm", is_frm, read_frm};

}  // namespace escapade
