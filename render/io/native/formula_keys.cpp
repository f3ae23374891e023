#include "render/io/native/formula_keys.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "render/io/native/key_makers.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/io/text/toml_tree.h"
#include "render/scene/formula/parser.h"
#include "render/scene/formula/usual_spec.h"
#include "render/scene/program/program.h"
#include "render/scene/program/program_parser.h"
#include "render/scene/program/program_text.h"

namespace escapade {
namespace {

constexpr std::array test_names{"circle", "real", "imag", "either", "both", "manhattan", "diagonal"};

const KeyValue* given(const KeyValues& values, const char* name) {
  const auto found = values.find(name);
  return found == values.end() ? nullptr : &found->second;
}

bool says_none(const KeyValue& value) { return lowercase(trim(value.text())) == "none"; }

Parameters parameters_in(const KeyValue* value) {
  Parameters parameters;
  if (value == nullptr) return parameters;
  for (const std::string& item : value->items) {
    for (const std::string_view entry : split(item, ';')) {
      if (trim(entry).empty()) continue;
      const std::size_t sign = entry.find('=');
      if (sign == nowhere)
        throw InputError(fmt::format("{} must be like a=0.5+2i, not {}", value->label, in_quotes(entry)));
      parameters[lowercase(trim(entry.substr(0, sign)))] = parse_complex(entry.substr(sign + 1), value->label);
    }
  }
  return parameters;
}

/// A name, folds or a power, each of which keeps the rest of a power that lies beneath. None for a typed formula.
std::optional<FoldedPower> power_in(const KeyValues& values, const Formula& beneath) {
  const KeyValue* const text = given(values, "formula");
  const KeyValue* const folds = given(values, "folds");
  const KeyValue* const power = given(values, "power");
  if (text != nullptr && folds != nullptr)
    throw InputError(fmt::format("{} and {} cannot both be given", text->label, folds->label));
  const NamedPower* const name = text != nullptr ? power_named(text->text()) : nullptr;
  if (folds == nullptr && name == nullptr && (text != nullptr || !beneath.is_power())) return std::nullopt;
  const FoldedPower old = beneath.is_power() ? beneath.power() : FoldedPower{};
  return FoldedPower{power != nullptr
                         ? static_cast<int>(parse_whole(power->text(), power->label, {2, FoldedPower::most_power}))
                         : old.degree(),
                     folds != nullptr  ? parse_folds(folds->text(), folds->label)
                     : name != nullptr ? name->folds
                                       : old.folds()};
}

std::string raised_text(const std::string& text, const KeyValue* power) {
  if (power == nullptr) return text;
  const auto degree = static_cast<int>(parse_whole(power->text(), power->label, {2, FoldedPower::most_power}));
  if (const std::optional<std::string> raised = with_names_raised(text, degree)) return *raised;
  throw InputError(fmt::format(
      "{} applies only to the names of powers, such as burning-ship; a typed formula says its own", power->label));
}

void take_tests_and_start(const KeyValues& values, FormulaSpec& spec) {
  if (const KeyValue* const start = given(values, "start")) spec.start = trim(start->text());
  if (const KeyValue* const plane = given(values, "plane")) spec.plane = trim(plane->text());
  if (const KeyValue* const test = given(values, "test"))
    spec.test = parse_name<BailoutTest>(test_names, test->text(), test->label);
  if (const KeyValue* const functions = given(values, "functions")) {
    const std::string list = replaced(replaced(functions->text(), ",", " "), "/", " ");
    const std::vector<std::string_view> names = words(list);
    if (names.size() > spec.functions.size())
      throw InputError(fmt::format("{} has at most four names", functions->label));
    take_functions(names, functions->label, spec.functions);
  }
  if (const KeyValue* const bailout = given(values, "bailout")) spec.has_bailout = !says_none(*bailout);
  if (const KeyValue* const converge = given(values, "converge"))
    spec.converge = says_none(*converge) ? 0 : parse_real(converge->text(), converge->label);
}

Formula formula_in(const KeyValues& values, const Formula& beneath) {
  const Parameters parameters = parameters_in(given(values, "param"));
  const std::optional<FoldedPower> power = power_in(values, beneath);
  FormulaSpec spec = power ? Formula(*power).spec() : beneath.spec();
  if (!power) {
    const KeyValue* const text = given(values, "formula");
    const std::string steps =
        raised_text(text != nullptr ? std::string(trim(text->text())) : spec.text, given(values, "power"));
    const bool has_all = values.contains("start") && values.contains("bailout") && values.contains("converge");
    if (beneath.is_power() || steps != spec.text) spec = has_all ? FormulaSpec{steps} : usual_spec(steps, parameters);
  }
  for (const auto& [name, value] : parameters) spec.parameters[name] = value;
  take_tests_and_start(values, spec);
  const bool has_own_rules = is_program_text(spec.text);
  if (has_own_rules &&
      (spec.start != "0" || spec.converge != 0 || !spec.has_bailout || spec.test != BailoutTest::circle))
    throw InputError("a formula in Fractint's language has its own start and test, which are changed in its text");
  const bool is_as_it_was = spec == (power ? Formula(*power) : beneath).spec();
  Formula formula = !is_as_it_was ? Formula(spec) : power ? *power : beneath;
  for (const auto& [name, value] : parameters) {
    if (!formula.spec().parameters.contains(name))
      throw InputError(fmt::format("{}: the formula has no parameter {}", values.at("param").label, in_quotes(name)));
  }
  return formula;
}

}  // namespace

std::string marked_mistake(std::string_view text, const FormulaError& error) {
  constexpr std::size_t most_shown = 60;
  if (error.span.first == 0 && (error.span.end == 0 || error.span.end == text.size())) return error.what();
  const auto is_start = [](char byte) { return (byte & 0xc0) != 0x80; };
  std::size_t first = error.span.first - std::min(error.span.first, most_shown);
  std::size_t end = std::min(error.span.first + most_shown, text.size());
  while (first > 0 && !is_start(text[first])) --first;
  while (end < text.size() && !is_start(text[end])) ++end;
  if (const std::size_t line_end = text.rfind('\n', error.span.first - 1); error.span.first > 0 && line_end != nowhere)
    first = std::max(first, line_end + 1);
  end = std::min(end, text.find('\n', error.span.first));
  std::string line(text.substr(first, end - first));
  std::ranges::replace_if(line, [](char byte) { return byte >= 0 && byte < ' '; }, ' ');
  const auto width = [&](std::size_t from, std::size_t to) {
    return std::ranges::count_if(text.substr(from, to - from), is_start);
  };
  return fmt::format(
      "{}\n  {}\n  {}{}", error.what(), line, std::string(width(first, error.span.first), ' '),
      std::string(std::max<std::ptrdiff_t>(width(error.span.first, std::min(error.span.end, end)), 1), '^'));
}

void read_formula_keys(const KeyValues& values, Scene& scene) {
  const Formula before = scene.formula;
  try {
    scene.formula = formula_in(values, before);
  } catch (const FormulaError& error) {
    const KeyValue* const text = given(values, "formula");
    if (text == nullptr) throw;
    throw InputError(fmt::format("{}: {}", text->label, marked_mistake(trim(text->text()), error)));
  }
  const KeyValue* const bailout = given(values, "bailout");
  const bool is_new_kind = !scene.formula.has_steps_of(before) && !(scene.formula.is_power() && before.is_power()) &&
                           scene.formula.spec().text != before.spec().text;
  if (bailout != nullptr && !says_none(*bailout)) {
    read_value(*bailout, scene.bailout);
  } else if (bailout != nullptr) {
    scene.bailout = Scene().bailout;
  } else if (is_new_kind) {
    scene.bailout = home_bailout(scene.formula);
  }
}

std::vector<SceneKey> formula_keys() {
  const auto key = [](About about, std::string (*write)(const Formula&)) {
    return SceneKey{about.name, about.value_name, about.help, [](Document&, const KeyValue&) {},
                    [write](const Document& document) { return write(document.scene.formula); }};
  };
  SceneKey bailout = key({"bailout", "RADIUS|none", "Escape radius"}, nullptr);
  bailout.write = [](const Document& document) {
    return document.scene.formula.spec().has_bailout ? toml_of(document.scene.bailout) : "\"none\"";
  };
  return {
      key({"formula", "TEXT",
           "Such as 'z^3 + c z + 1', or a name from 'escapade list formulas'. Steps joined by ; take turns"},
          [](const Formula& formula) {
            if (!formula.is_power()) return toml_string(formula.spec().text);
            return named(formula.power()) != nullptr ? toml_string(named(formula.power())->id) : "";
          }),
      key({"folds", "LETTERS", "Instead of a name: x and y fold before the power, X and Y after it, and r and i flip"},
          [](const Formula& formula) {
            return formula.is_power() && named(formula.power()) == nullptr ? toml_string(letters_of(formula.power()))
                                                                           : "";
          }),
      key({"power", "N", "Of a named formula, from 2 to 16"},
          [](const Formula& formula) { return formula.is_power() ? std::to_string(formula.degree()) : ""; }),
      key({"param", "NAME=VALUE", "The value of another letter in the formula. Give one for each"},
          [](const Formula& formula) {
            std::vector<std::string> items;
            for (const auto& [name, value] : formula.spec().parameters)
              items.push_back(toml_string(name + "=" + complex_text(value, &Decimal::text)));
            return items.empty() ? "" : fmt::format("[{}]", fmt::join(items, ", "));
          }),
      key({"start", "EXPR", "The first z in the Mandelbrot set, in terms of c"},
          [](const Formula& formula) { return toml_string(formula.spec().start); }),
      key({"functions", "NAMES", "What fn1 to fn4 stand for, in a formula in Fractint's language"},
          [](const Formula& formula) {
            const FormulaSpec spec = formula.spec();
            return is_program_text(spec.text) ? toml_string(fmt::format("{}", fmt::join(spec.functions, " "))) : "";
          }),
      key({"plane", "EXPR", "The point that a pixel stands for, such as 1/c"},
          [](const Formula& formula) { return toml_string(formula.spec().plane); }),
      key({"test", "SHAPE", "What must pass the bailout: circle, real, imag, either, both, manhattan or diagonal"},
          [](const Formula& formula) { return toml_string(name_of(test_names, formula.spec().test)); }),
      bailout,
      key({"converge", "EPS|none", "An orbit also ends with a step shorter than this"}, [](const Formula& formula) {
        return formula.spec().converge > 0 ? toml_of(formula.spec().converge) : "\"none\"";
      })};
}

void take_functions(const std::vector<std::string_view>& names, const std::string& label, Functions& functions) {
  for (std::size_t i = 0; i < std::min(names.size(), functions.size()); ++i) {
    if (names[i].empty()) continue;
    functions[i] =
        program_function_names.at(parse_name<std::size_t>(program_function_names, names[i], "each of " + label));
  }
}

}  // namespace escapade
