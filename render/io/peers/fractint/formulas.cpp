#include "render/io/peers/fractint/formulas.h"

#include <fmt/format.h>

#include "render/io/native/formula_keys.h"
#include "render/io/peers/fractint/colours.h"
#include "render/io/peers/types.h"
#include "render/io/text/names.h"
#include "render/io/text/text.h"
#include "render/scene/program/graph_text.h"
#include "render/scene/program/program.h"

namespace escapade {
namespace {

/// Deeper than this, a program would lose more by its doubles than it gains by measuring the inside.
constexpr double deepest_measured_octaves = 30;

std::string type_name(const Items& items) { return items.word("type", "mandel"); }

/// Of a built-in type.
double bailout_square(const Items& items) {
  const bool has_own = items.number("potential") != 0 && items.number("potential", 2) != 0;
  const double square = has_own ? items.number("potential", 2) : items.number("bailout");
  if (!(square > 0)) throw InputError("the bailout must be positive");
  return square;
}

BailoutTest test_of(const Items& items) {
  return parse_name<BailoutTest>(std::array{"mod", "real", "imag", "or", "and", "manh", "manr"},
                                 items.word("bailoutest", "mod"), "bailoutest");
}

Point parameter(const Items& items, std::size_t index) {
  const std::vector<Decimal> values = items.numbers("params", 10);
  return {values[2 * index], values[2 * index + 1]};
}

/// Fractint draws the upper or left half and mirrors it, whether or not the fractal is symmetric. It can only do so
/// where the axes lie level and in the middle.
std::string mirrored_point(const Items& items, const View& view) {
  const std::string symmetry = view.rotate == 0 ? items.word("symmetry") : "";
  const auto is_central = [&view](const Decimal& part) { return std::abs((part * view.zoom).to_double()) < 0.1; };
  const bool folds_x = is_among(symmetry, " yaxis xyaxis ") && is_central(view.centre.re);
  const bool folds_y = is_among(symmetry, " xaxis xyaxis ") && is_central(view.centre.im);
  if (!folds_x && !folds_y) return "c";
  return fmt::format("({} + i {})", folds_x ? "-abs(re(c))" : "re(c)", folds_y ? "abs(im(c))" : "im(c)");
}

/// An inversion's first number is the square of its radius. Its centre is the view's unless it is given.
std::string plane_of(const Items& items, const View& view) {
  const std::vector<Decimal> given = items.numbers("invert");
  std::string point = mirrored_point(items, view);
  if (given[0].sign() == 0) return point;
  const Point centre{given.size() > 1 ? given[1] : view.centre.re, given.size() > 2 ? given[2] : view.centre.im};
  if (centre.is_zero()) return fmt::format("{}/conj({})", given[0].text(), point);
  return fmt::format("{1}/conj({2} - {0}) + {0}", number_text(centre), given[0].text(), point);
}

FormulaSpec spec_of(const Items& items, const View& view, const std::string& text) {
  FormulaSpec spec{.text = text, .plane = plane_of(items, view)};
  for (std::size_t i = 0; i < 5; ++i) spec.parameters[fmt::format("p{}", i + 1)] = parameter(items, i);
  spec.parameters["maxit"] = {items.numbers("maxiter")[0], {}};
  const std::vector<Decimal> frame = items.numbers("center-mag", 6);
  spec.parameters["center"] = view.centre;
  spec.parameters["magxmag"] = {view.zoom * Decimal::parse("0.5"), frame[3].sign() == 0 ? Decimal(1) : frame[3]};
  spec.parameters["rotskew"] = {Decimal::from_double(0 - view.rotate), frame[5]};
  const std::string functions = items.word("function");
  take_functions(split(functions, '/'), "function", spec.functions);
  return spec;
}

/// The types of c fn(z) test z before each step, and only in the direction in which their function grows.
std::string within_text(const Items& items) {
  const std::string function(split(items.word("function", "sin"), '/')[0]);
  const double square = bailout_square(items);
  if (is_among(function, " sin cosxx ") || (function == "cos" && type_name(items) == "lambdafn"))
    return test_text(BailoutTest::imag, square);
  if (is_among(function, " sinh cosh ")) return test_text(BailoutTest::real, square);
  if (function != "exp") return test_text(BailoutTest::either, square);
  const bool is_old = items.release() <= 2002;
  return fmt::format("(abs(real(z)) < {} && abs(imag(z)) < {} && (real(z) < {} || cos(imag(z)) < 0))", is_old ? 640 : 8,
                     is_old ? 1e8 : 1e3, square);
}

/// Those that follow the orbit's least |z| begin a step earlier, as in the book that they come from.
bool starts_early(const Items& items, const FormulaType& type) {
  return is_among(items.word("inside"), " bof60 bof61 -60 -61 ") && !type.is_julia_name(type_name(items)) &&
         is_among(type_name(items), " mandel mandel4 mandellambda magnet1m magnet2m manowar spider manfn+zsqrd ");
}

std::string start_of(const Items& items, const FormulaType& type) {
  if (starts_early(items, type)) return "p1";
  if (!items.has("initorbit") || type.start == "pixel")
    return std::string(type.start.empty() ? "pixel + p1" : type.start);
  if (items.word("initorbit") == "pixel") return "pixel + p1";
  return fmt::format("({}, {}) + p1", items.number("initorbit"), items.number("initorbit", 1));
}

/// For the types that are a plain power, from its usual start.
std::optional<FoldedPower> tuned_power(const Items& items, const View& view, bool is_julia) {
  const bool is_usual = (is_julia || (parameter(items, 0).is_zero() && !items.has("initorbit"))) &&
                        items.number("invert") == 0 && test_of(items) == BailoutTest::circle &&
                        bailout_square(items) >= 4;
  if (!is_usual || (measures_inside(items) && view.log2_zoom() < deepest_measured_octaves)) return std::nullopt;
  const std::string type = type_name(items);
  if (is_among(type, " mandel julia ")) return FoldedPower{};
  if (is_among(type, " mandel4 julia4 ")) return FoldedPower{4, 0};
  const Point power = items.numbers("params").size() > 2 ? parameter(items, 1) : Point{Decimal(2), {}};
  const double degree = power.re.to_double();
  if (!is_among(type, " manzpower julzpower burning-ship ") || power.im.sign() != 0 || power.re.places() > 0 ||
      degree < 2 || degree > FoldedPower::most_power)
    return std::nullopt;
  return import_formula(degree, type == "burning-ship" ? fold_x | fold_y | flip_im : 0);
}

EntryFormula built_in(const Items& items, const View& view) {
  const std::string name = type_name(items);
  const FormulaType* const type = find_type(Peer::fractint, name);
  if (type == nullptr) refuse(fmt::format("the type {}", in_quotes(name)));
  const bool is_julia = type->is_julia_name(name);
  const double square = bailout_square(items);
  EntryFormula read{
      {}, is_julia ? SetKind::julia : SetKind::mandelbrot, parameter(items, 0), std::max(2.0, std::sqrt(square))};
  // Its Mandelbrot types begin where ours are after a step, and it counts this one Julia type from -1.
  const bool is_one_ahead = name == "julia" || starts_early(items, *type);
  if (const std::optional<FoldedPower> power = tuned_power(items, view, is_julia)) {
    read.formula = *power;
    read.lag = is_one_ahead || (!is_julia && type->start.empty()) ? 1 : 0;
    return read;
  }
  const std::string test = test_text(test_of(items), square);
  const std::string text = filled(type->text, [&](std::string_view key) {
    return key == "test" ? test : key == "within" ? within_text(items) : fmt::to_string(square);
  });
  read.formula = Formula(spec_of(items, view, whole_program(text, start_of(items, *type), test)));
  read.lag = is_one_ahead ? 1 : 0;
  return read;
}

/// The power that a program spells, if its look needs no program.
std::optional<EntryFormula> as_power(const Program& program, const ProgramSetting& setting) {
  const std::optional<PlainForm> form = program.plain_form(setting, {});
  if (!form || form->set != SetKind::mandelbrot) return std::nullopt;
  const Formula formula(form->spec);
  return formula.is_power() ? std::optional(EntryFormula{formula, form->set, {}, form->bailout}) : std::nullopt;
}

}  // namespace

void add_usual_items(Items& items) {
  if (items.has("biomorph") && !items.word("biomorph").starts_with('-')) items.complete_from("bailout=100");
  const FormulaType* const type =
      items.has("formulaname") && !items.has("type") ? nullptr : find_type(Peer::fractint, type_name(items));
  if (type != nullptr) {
    const std::size_t bar = type->usual.find('|');
    items.complete_from(type->is_julia_name(type_name(items)) ? type->usual.substr(bar + 1)
                                                              : type->usual.substr(0, bar));
  }
  items.complete_from("corners=-2/2/-1.5/1.5 maxiter=150 bailout=4");
}

EntryFormula read_entry_formula(const Items& items, const View& view, const std::optional<std::string>& program) {
  if (!program) return built_in(items, view);
  EntryFormula read{
      {}, items.word("ismand").starts_with('n') ? SetKind::julia : SetKind::mandelbrot, parameter(items, 0)};
  try {
    read.formula = Formula(spec_of(items, view, *program));
  } catch (const FormulaError& error) {
    throw InputError(
        fmt::format("in the formula {}: {}", in_quotes(items.text("formulaname")), marked_mistake(*program, error)));
  }
  read.bailout = home_bailout(read.formula);
  if (measures_inside(items)) return read;
  return as_power(*read.formula.program(), {read.set, read.c}).value_or(read);
}

}  // namespace escapade
