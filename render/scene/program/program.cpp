#include "render/scene/program/program.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/scene/formula/parser.h"
#include "render/scene/limits.h"
#include "render/scene/program/graph_text.h"
#include "render/scene/program/program_parser.h"
#include "render/scene/program/program_text.h"

namespace escapade {
namespace {

/// The names whose values a program is given, each with the real part that it has at first.
constexpr auto program_parameters = std::to_array<std::pair<std::string_view, long>>({{"p1", 0},
                                                                                      {"p2", 0},
                                                                                      {"p3", 0},
                                                                                      {"p4", 0},
                                                                                      {"p5", 0},
                                                                                      {"maxit", 150},
                                                                                      {"center", 0},
                                                                                      {"magxmag", 1},
                                                                                      {"rotskew", 0}});

bool reads_name(std::string_view text, std::string_view name) {
  const std::vector<ProgramText::Name> names = ProgramText(text).names();
  return std::ranges::find(names, name, &ProgramText::Name::text) != names.end();
}

Graph read_plane(std::string_view text) try {
  Graph graph = parse_start(text);
  if (!graph.has(Op::c) || graph.nodes.back().is_adjustable)
    throw InputError(fmt::format("the plane must be an expression in c alone, such as 1/c, not {}", in_quotes(text)));
  return graph;
} catch (const FormulaError& error) {
  throw InputError(fmt::format("in the plane {}: {}", in_quotes(text), error.what()));
}

/// A typed formula as a program.
std::string statements_of(const TypedFormula& formula, const ProgramSetting& setting) {
  const FormulaSpec& spec = formula.spec();
  std::string text = setting.set == SetKind::julia
                         ? "z = pixel, c = _c\n"
                         : "c = pixel\n" + graph_statements(formula.graph(formula.phases()), "z");
  text += ":\n";
  for (int phase = 0; phase < formula.phases(); ++phase)
    text += fmt::format("if (_phase == {})\n{}endif\n", phase, graph_statements(formula.graph(phase), "_next"));
  text += "zprev = z, z = _next\n";
  if (formula.phases() > 1) text += fmt::format("_phase = (_phase + 1)*(_phase < {})\n", formula.phases() - 1);
  text += spec.has_bailout ? test_text(spec.test, setting.bailout * setting.bailout) : "|z| < 1e300";
  return spec.converge > 0 ? fmt::format("{} && |z - zprev| >= {}", text, spec.converge * spec.converge) : text;
}

/// Where z is the only variable that changes.
std::optional<FormulaSpec> plain_spec(const Routine& routine) {
  const auto first_text = [&routine](int variable) {
    return graph_expression(routine.nodes, routine.first_values[variable], [](const Node& input) {
      return input.op == Op::c ? std::optional<std::string>("c") : std::nullopt;
    });
  };
  const auto step = graph_expression(routine.nodes, routine.next_values[0], [&](const Node& variable) {
    if (variable.variable == 0) return std::optional<std::string>("z");
    return &routine.nodes[routine.next_values[variable.variable]] == &variable ? first_text(variable.variable)
                                                                               : std::nullopt;
  });
  const auto start = first_text(0);
  if (!step || !start) return std::nullopt;
  // A program takes the logarithm of 0 for 0.
  if (!routine.nodes[routine.first_values[0]].varies && step->find("ln(") != std::string::npos &&
      norm(routine.nodes[routine.first_values[0]].value) == 0 &&
      std::ranges::count(routine.nodes, Op::choose, &Node::op) > 1)
    return std::nullopt;
  return FormulaSpec{*step, *start};
}

}  // namespace

bool is_program(const FormulaSpec& spec) {
  return is_program_text(spec.text) || spec.plane != FormulaSpec().plane || spec.test != BailoutTest::circle;
}

std::string test_text(BailoutTest test, double square) {
  constexpr std::array tests{"|z| < #",
                             "|real(z)| < #",
                             "|imag(z)| < #",
                             "(|real(z)| < # && |imag(z)| < #)",
                             "(|real(z)| < # || |imag(z)| < #)",
                             "|abs(real(z)) + abs(imag(z))| < #",
                             "|real(z) + imag(z)| < #"};
  std::string text;
  for (const char letter : std::string_view(tests[static_cast<std::size_t>(test)]))
    letter == '#' ? text += fmt::to_string(square) : text += letter;
  return text;
}

Program::Program(FormulaSpec spec) : spec_(std::move(spec)), plane_(read_plane(spec_.plane)) {
  if (!is_program_text(spec_.text)) {
    spec_ = typed_.emplace(spec_).spec();
  } else {
    const FormulaSpec given =
        std::exchange(spec_, {.text = spec_.text, .plane = spec_.plane, .functions = spec_.functions});
    for (const auto& [name, usual] : program_parameters) {
      const auto found = given.parameters.find(name);
      if (reads_name(spec_.text, name))
        spec_.parameters.emplace(name, found != given.parameters.end() ? found->second : Point{Decimal(usual), {}});
    }
  }
  for (const SetKind set : {SetKind::mandelbrot, SetKind::julia}) (void)routine({set});
}

Routine Program::routine(const ProgramSetting& setting) const {
  const std::string plane = "i = (0,1), c = pixel\n" + graph_statements(plane_, "pixel") + (typed_ ? "" : "i = c = 0");
  ProgramInputs inputs{spec_.parameters, spec_.functions, plane};
  if (typed_) {
    inputs.values["_c"] = setting.c;
    return parse_program(statements_of(*typed_, setting), inputs);
  }
  // A formula that asks which set it is for takes a Julia set's c as its first parameter.
  const bool is_julia = setting.set == SetKind::julia;
  inputs.values["ismand"] = {Decimal(is_julia ? 0 : 1), {}};
  if (is_julia && reads_name(spec_.text, "ismand")) inputs.values["p1"] = setting.c;
  return parse_program(spec_.text, inputs);
}

/// The pixel is the parameter of both planes, so that the plane can be put in for it.
std::optional<PlainForm> Program::remapped(const TypedFormula& formula, const ProgramSetting& setting) const {
  const std::string point = fmt::format("({})", spec_.plane);
  const bool is_julia = setting.set == SetKind::julia;
  PlainForm form{
      {"", point, spec_.parameters, spec_.converge, spec_.has_bailout}, SetKind::mandelbrot, setting.bailout};
  if (is_julia) form.spec.parameters["c0"] = setting.c;
  for (int phase = 0; phase < formula.phases() + (is_julia ? 0 : 1); ++phase) {
    const std::vector<Node>& nodes = formula.graph(phase).nodes;
    const auto text = graph_expression(nodes, static_cast<int>(nodes.size()) - 1, [&](const Node& input) {
      return std::optional<std::string>(input.op == Op::z       ? "z"
                                        : input.op == Op::zprev ? "zprev"
                                        : is_julia              ? "c0"
                                                                : point);
    });
    if (!text) return std::nullopt;
    phase == formula.phases() ? form.spec.start = *text : form.spec.text += *text + ";";
  }
  return form;
}

std::optional<PlainForm> Program::plain_form(const ProgramSetting& setting, Complex<double> point) const {
  if (typed_) return spec_.test == BailoutTest::circle ? remapped(*typed_, setting) : std::nullopt;
  const Routine own = routine(setting);
  const double radius = own.radius.value_or(0);
  if (!(radius >= limits::least_bailout && radius <= limits::most_bailout)) return std::nullopt;
  // A typed formula tests its start, and a program does not.
  if (!(norm(RoutineOrbit(own, point).z()) < radius * radius)) return std::nullopt;
  const std::optional<FormulaSpec> spec = plain_spec(own);
  if (!spec) return std::nullopt;
  try {
    const bool is_julia = !TypedFormula(*spec).has(Op::c) && spec->start == "c";
    return PlainForm{*spec, is_julia ? SetKind::julia : SetKind::mandelbrot, radius};
  } catch (const InputError&) {
    // It is past a limit of typed formulas.
    return std::nullopt;
  }
}

}  // namespace escapade
