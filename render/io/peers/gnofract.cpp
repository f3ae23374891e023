// Gnofract 4D's .fct. Its view is a plane in the space of c and the starting z, of which two kinds are ours.
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "render/io/peers/keys.h"
#include "render/io/peers/peers.h"
#include "render/io/peers/types.h"
#include "render/io/text/inflate.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/limits.h"
#include "render/scene/program/graph_text.h"

namespace escapade {
namespace {

/// Old files write a quarter turn as 1.5708.
constexpr double angle_tolerance = 1e-4;
/// Some formulas start at 1e-10 to mean 0.
constexpr double zero_start = 1e-9;

/// The keys before any section are under the empty name.
using Sections = std::map<std::string, Keys>;

Sections read_sections(std::string_view text) {
  Sections sections;
  std::string section;
  const std::vector<std::string_view> lines = split(text, '\n');
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = trim(lines[i]);
    const std::size_t equals = line.find('=');
    if (line.starts_with('[')) {
      section = lowercase(line.substr(1, line.find(']') - 1));
      if (section == "endsection") section.clear();
      sections.try_emplace(section);
    } else if (equals != std::string_view::npos) {
      std::string value(trim(line.substr(equals + 1)));
      if (value == "[") {
        for (value.clear(); ++i < lines.size() && trim(lines[i]) != "]";) value += fmt::format("{}\n", trim(lines[i]));
        if (i == lines.size()) throw InputError("a value has no closing bracket; the file may be cut short");
      }
      sections[section].add(line.substr(0, equals), value);
    }
  }
  return sections;
}

std::string unpacked(std::string_view base64) {
  return decode_text(inflated(from_base64(base64, BitOrder::highest_first), limits::text_bytes));
}

/// Old files write a parameter without its @.
std::string_view parameter_text(const Keys& function, const FormulaType& type, std::string_view name) {
  const std::string marked = fmt::format("@{}", name);
  return function.has(marked) ? function.text(marked)
         : function.has(name) ? function.text(name)
                              : usual_value(type.usual, name);
}

/// None for a test that Escapade lacks.
std::optional<BailoutTest> test_of(const Keys& top, const Keys& function) {
  if (top.real("bailfunc", 0) != 0) return std::nullopt;
  constexpr std::array names{"cmag", "real2", "imag2", "max2", "min2"};
  const auto* const found =
      std::ranges::find(names, function.has("@bailfunc") ? lowercase(function.text("@bailfunc")) : "cmag");
  return found == names.end() ? std::nullopt : std::optional(static_cast<BailoutTest>(found - names.begin()));
}

Formula formula_of(Sections& sections, const Point& start, double bailout_square) {
  const Keys& function = sections["function"];
  if (function.has("formula")) refuse("a formula of its own");
  const std::string_view file = function.text("formulafile");
  const std::string_view name = function.has("function") ? function.text("function") : "Mandelbrot";
  if (sections.contains("transform")) refuse("a warped plane (transform)");
  const FormulaType* const type =
      file.empty() || lowercase(file) == "gf4d.frm" ? find_type(Peer::gnofract, name) : nullptr;
  if (type == nullptr)
    refuse(fmt::format("the formula {}{}", in_quotes(name), file.empty() ? "" : " of " + in_quotes(file)));
  const auto value_of = [&](std::string_view key) {
    return key == "bailout" ? "{bailout}" : number_text(parse_complex(parameter_text(function, *type, key), key));
  };
  FormulaSpec spec{filled(type->text, value_of),
                   norm(start.to_complex()) > zero_start * zero_start ? number_text(start) : "0"};
  spec.test = test_of(sections[""], function).value_or(BailoutTest::circle);
  if (!usual_value(type->usual, "epsilon").empty()) {
    spec.converge = std::sqrt(parse_real(parameter_text(function, *type, "epsilon"), "epsilon"));
    spec.has_bailout = false;
  }
  return formula_of_type(spec, bailout_square);
}

/// How many quarter turns the view is tilted out of the plane of c: 0, or 1 or -1 for a Julia set.
int tilt_of(const Keys& top) {
  for (const int quarters : {0, 1, -1}) {
    const auto is = [&top](const char* key, double angle) {
      return std::abs(std::remainder(top.real(key, 0) - angle, 2 * std::numbers::pi)) < angle_tolerance;
    };
    const double angle = quarters * std::numbers::pi / 2;
    if (is("xz", angle) && is("yw", angle) && is("xw", 0) && is("yz", 0)) return quarters;
  }
  refuse("a slice between the Mandelbrot and Julia planes");
}

Palette listed_palette(const Keys& colours, const std::string& name) {
  Palette palette{name, {}};
  for (const std::string_view item : words(colours.text("colorlist"))) {
    const std::size_t equals = item.find('=');
    palette.stops.push_back({parse_real(item.substr(0, equals), "each position of colorlist"),
                             parse_colour(fmt::format("#{}", item.substr(equals + 1, 6)), "each colour of colorlist")});
  }
  std::ranges::stable_sort(palette.stops, {}, &Stop::position);
  std::vector<Colour> run;
  // The first is the interior's.
  for (std::size_t at = 6; at + 6 <= colours.text("colordata").size(); at += 6)
    run.push_back(
        parse_colour(fmt::format("#{}", colours.text("colordata").substr(at, 6)), "each colour of colordata"));
  return palette.stops.empty() ? even_palette(name, run) : palette;
}

void read_look(Sections& sections, const std::string& name, Document& document) {
  const Keys& colours = sections["colors"];
  const std::string_view gradient =
      colours.has("gradient") ? colours.text("gradient") : sections["function"].text("@_gradient");
  const Palette palette =
      gradient.empty() ? listed_palette(colours, name) : read_ggr(gradient, name, document.warnings);
  if (!palette.stops.empty()) {
    document.scene.look.palette = palette;
    document.warnings.emplace_back("the palette is kept, but not Gnofract 4D's colouring");
  } else if (colours.has("file")) {
    document.warnings.push_back(
        fmt::format("its colours are in the file {}; open that as a palette", in_quotes(colours.text("file"))));
  }
}

Document read_gnofract(std::string_view text, const OpenContext& context) {
  Sections sections = read_sections(text);
  const std::string version(sections[""].text("version"));
  if (sections[""].has("compressed")) sections = read_sections(unpacked(sections[""].text("compressed")));
  const Keys& top = sections[""];
  const Decimal width = top.decimal("size");
  if (width.sign() <= 0) throw InputError("size must be positive");
  const int tilt = tilt_of(top);
  const auto point = [&top](const char* re, const char* im) {
    return top.has(re) || top.has(im) ? Point{top.decimal(re), top.decimal(im)} : Point{};
  };
  const Keys& function = sections["function"];
  const double square = function.real("@bailout", top.real("bailout", 4));
  const Formula formula = formula_of(sections, tilt == 0 ? point("z", "w") : Point{}, square);

  Document document{fresh_scene(context.base, tilt == 0 ? SetKind::mandelbrot : SetKind::julia, formula)};
  Scene& scene = document.scene;
  if (tilt != 0) scene.c = point("x", "y");
  const std::string flip = lowercase(top.text("yflip"));
  const double turn = top.real("xy", 0) + (tilt == 0 ? 0 : top.real("zw", 0));
  scene.view = {
      .centre = tilt == 0 ? point("x", "y") : point("z", "w"),
      .zoom = Decimal::significant(wide(4.0 * context.size.width / context.size.height) / width.to_wide(), 15),
      .rotate = (tilt < 0 ? 180 : 0) - degrees(turn),
      .mirror = flip.empty() ? version.starts_with("1.") || version.starts_with("0.") : flip == "1" || flip == "true"};
  scene.iterations = top.has("maxiter") ? parse_iterations(top.text("maxiter")) : std::nullopt;
  import_bailout(document, std::sqrt(square));
  if (!test_of(top, function))
    document.warnings.emplace_back("its escape test is not a circle, so the bands around the set differ");
  read_look(sections, context.name, document);
  return document;
}

}  // namespace

constexpr FileFormat gnofract_format{"a Gnofract 4D file", ".fct",
                                     [](const Lines& lines) { return lines.starts({"gnofract4d parameter file"}); },
                                     read_gnofract};

}  // namespace escapade
