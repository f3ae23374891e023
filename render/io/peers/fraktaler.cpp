// Fraktaler 3's .f3.toml. It leaves out keys that are at their defaults.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "render/io/native/library.h"
#include "render/io/peers/peers.h"
#include "render/io/peers/step_text.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/io/text/toml_tree.h"

namespace escapade {
namespace {

/// `store` keeps z for `mul` to multiply by, `sqr` squares it, and `add` ends the step with c.
StepText from_opcodes(const std::string& opcodes) {
  std::vector<std::string_view> codes = words(opcodes);
  if (codes.empty() || codes.back() != "add") refuse(fmt::format("the formula {}", in_quotes(opcodes)));
  codes.pop_back();
  StepText step;
  std::optional<StepText> stored;
  for (const std::string_view code : codes) {
    if (code == "store") {
      stored = step;
    } else if (code == "sqr") {
      step = step.raised(2);
    } else if (code == "mul" && stored) {
      step = step.joined('*', *stored);
    } else if (is_among(code, " absx absy negx negy ")) {
      step = step.folded(code == "absx", code == "absy").flipped(code == "negx", code == "negy");
    } else if (code.starts_with("rot{") && code.ends_with('}')) {
      const Decimal angle = parse_number(code.substr(4, code.size() - 5), "the angle of rot");
      step = step.joined('*', StepText(fmt::format("exp(i pi ({})/180)", angle.text())));
    } else {
      refuse(fmt::format("the formula {}", in_quotes(opcodes)));
    }
  }
  return step;
}

StepText read_step(TomlTree& tree, const std::string& prefix) {
  if (const auto opcodes = tree.text(prefix + "opcodes")) return from_opcodes(lowercase(*opcodes));
  const auto is_set = [&](const char* key) { return tree.flag(prefix + key).value_or(false); };
  return StepText()
      .folded(is_set("abs_x"), is_set("abs_y"))
      .flipped(is_set("neg_x"), is_set("neg_y"))
      .raised(static_cast<double>(tree.whole(prefix + "power").value_or(2)));
}

Formula read_formula(TomlTree& tree) {
  std::vector<StepText> steps(tree.length("formula").value_or(0));
  for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = read_step(tree, fmt::format("formula.{}.", i));
  return steps.empty() ? Formula{} : formula_of_steps(steps);
}

std::string table_of_step(const FoldedPower& formula) {
  // Its plain keys act before the power, where only a flip of im means what it does after.
  if (!formula.has(fold_re | fold_im | flip_re)) {
    return fmt::format("\n[[formula]]\nabs_x = {}\nabs_y = {}\nneg_x = false\nneg_y = {}\npower = {}\n",
                       formula.has(fold_x), formula.has(fold_y), formula.has(flip_im), formula.degree());
  }
  std::string codes;
  const auto add = [&](Fold fold, const char* code) { codes += formula.has(fold) ? code : ""; };
  add(fold_x, "absx ");
  add(fold_y, "absy ");
  codes += "store ";
  for (int bit = bit_length(formula.degree()) - 2; bit >= 0; --bit)
    codes += (formula.degree() >> bit & 1) != 0 ? "sqr mul " : "sqr ";
  add(fold_re, "absx ");
  add(fold_im, "absy ");
  add(flip_re, "negx ");
  add(flip_im, "negy ");
  return fmt::format("\n[[formula]]\nopcodes = \"{}add\"\n", codes);
}

std::string formula_text(const Formula& formula) {
  std::string text;
  for (const FoldedPower& step : steps_of_hybrid(formula, "a .f3.toml")) text += table_of_step(step);
  return formula.is_quadratic() ? "" : text;
}

bool is_fraktaler(const Lines& lines) {
  const auto is_dotted = [](const Line& line) {
    return line.key.starts_with("location.") || line.key.starts_with("bailout.") || line.key.starts_with("transform.");
  };
  return lines.any(is_dotted) ||
         lines.starts({"[location]", "[bailout]", "[[formula]]", "location = {", "location={"}) ||
         lines.sets({"program"});
}

Document read_fraktaler(std::string_view text, const OpenContext& context) {
  TomlTree tree(text);
  if (!std::ranges::any_of(std::array{"program", "location", "bailout", "image", "formula", "transform"},
                           [&](const char* key) { return tree.has(key); })) {
    throw InputError("it has none of the keys of a Fraktaler 3 file");
  }
  // The program itself leaves out a part that is 0.
  if (!tree.has("program") && tree.has("location.real") != tree.has("location.imag"))
    throw InputError("it gives only one part of the centre");
  if (tree.flag("transform.exponential_map").value_or(false)) refuse("the exponential map");

  Document document{fresh_scene(context.base, SetKind::mandelbrot, read_formula(tree))};
  const bool reflect = tree.flag("transform.reflect").value_or(false);
  const double angle = tree.real("transform.rotate").value_or(0);
  document.scene.view = {
      {tree.decimal("location.real").value_or(Decimal()), tree.decimal("location.imag").value_or(Decimal())},
      tree.decimal("location.zoom").value_or(Decimal(1)),
      reflect ? 0 - angle : angle,
      reflect};
  // Its stretch comes before the turn, and ours after.
  if (const double amount = tree.real("transform.stretch_amount").value_or(0); amount != 0)
    document.scene.view.stretch = {amount / 100,
                                   tree.real("transform.stretch_angle").value_or(0) + document.scene.view.rotate};
  document.scene.iterations = parse_iterations(tree.text("bailout.iterations").value_or("1024"));
  import_bailout(document, tree.real("bailout.escape_radius").value_or(625));
  if (tree.has("colour.shader")) document.warnings.emplace_back("its colouring shader cannot be reproduced");
  if (tree.flag("transform.vertical_flip").value_or(false))
    document.warnings.emplace_back("vertical_flip, which turns over only saved images, is ignored");
  return document;
}

Written write_fraktaler(const Document& document) {
  const Scene& scene = document.scene;
  if (scene.set == SetKind::julia)
    throw InputError("Fraktaler 3 has no Julia sets, so this scene cannot be saved as .f3.toml");
  const View& view = scene.view;
  const std::string stretch =
      view.stretch.octaves == 0
          ? ""
          : fmt::format("transform.stretch_angle = {}\ntransform.stretch_amount = {}\n",
                        toml_real(view.stretch.angle - view.rotate), toml_real(100 * view.stretch.octaves));
  // Its caps on work default to 1024, and would draw a wrong picture.
  const std::string text = fmt::format(
      "program = \"fraktaler-3\"\nlocation.real = \"{0}\"\nlocation.imag = \"{1}\"\nlocation.zoom = "
      "\"{2}\"\nbailout.iterations = {3}\n"
      "bailout.maximum_reference_iterations = {3}\nbailout.maximum_perturb_iterations = {3}\nbailout.maximum_bla_steps "
      "= {3}\n"
      "bailout.escape_radius = {4}\ntransform.reflect = {5}\ntransform.rotate = {6}\n{7}{8}",
      view.centre.re.text(), view.centre.im.text(), view.zoom.text(), scene.iterations.value_or(1024),
      toml_real(scene.bailout), view.mirror, toml_real(view.mirror ? 0 - view.rotate : view.rotate), stretch,
      formula_text(scene.formula));
  if (scene.look == default_scene().look) return {text};
  return {text, {"a .f3.toml holds the place, but not the palette or the look"}};
}

}  // namespace

constexpr FileFormat fraktaler_format{.description = "a Fraktaler 3 location",
                                      .extensions = ".f3.toml",
                                      .recognises = is_fraktaler,
                                      .read = read_fraktaler,
                                      .write = write_fraktaler,
                                      .needs_fixed_limit = true};

}  // namespace escapade
