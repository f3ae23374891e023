// Fraktaler 3's .f3.toml. It leaves out keys that are at their defaults.
#include <fmt/format.h>

#include <algorithm>

#include "render/io/names.h"
#include "render/io/peers/peers.h"
#include "render/io/text.h"
#include "render/io/toml_tree.h"

namespace escapade {
namespace {

void require_plain_step(TomlTree& tree, const std::string& prefix) {
  if (const auto opcodes = tree.text(prefix + "opcodes")) {
    const std::vector<std::string_view> steps = words(*opcodes);
    using Steps = std::vector<std::string_view>;
    if (steps != Steps{"sqr", "add"} && steps != Steps{"store", "sqr", "add"} &&
        steps != Steps{"store", "mul", "add"}) {
      refuse(fmt::format("the formula {}", in_quotes(*opcodes)));
    }
    return;
  }
  const auto is_set = [&](const char* key) { return tree.flag(prefix + key).value_or(false); };
  if (is_set("abs_x") && is_set("abs_y")) refuse("the Burning Ship formula");
  if (is_set("abs_x") || is_set("abs_y")) refuse("a formula with absolute values (abs_x or abs_y)");
  if (const std::int64_t power = tree.whole(prefix + "power").value_or(2); power != 2)
    refuse(fmt::format("the Mandelbrot set of power {}", power));
  // Negating both parts leaves the square as it is.
  if (is_set("neg_x") != is_set("neg_y")) refuse("the Tricorn formula");
}

}  // namespace

Document read_fraktaler(std::string_view text, const OpenContext& context) {
  TomlTree tree(text);
  if (!std::ranges::any_of(std::array{"program", "location", "bailout", "image", "formula", "transform"},
                           [&](const char* key) { return tree.has(key); })) {
    throw InputError("it has none of the keys of a Fraktaler 3 file");
  }
  for (std::size_t i = 0; i < tree.length("formula").value_or(0); ++i)
    require_plain_step(tree, fmt::format("formula.{}.", i));
  if (tree.real("transform.stretch_amount").value_or(0) != 0) refuse("a stretched view (stretch_amount)");
  if (tree.flag("transform.exponential_map").value_or(false)) refuse("the exponential map");

  Document document{fresh_scene(context.base, SetKind::mandelbrot)};
  const bool reflect = tree.flag("transform.reflect").value_or(false);
  const double angle = tree.real("transform.rotate").value_or(0);
  document.scene.view = {
      {tree.decimal("location.real").value_or(Decimal()), tree.decimal("location.imag").value_or(Decimal())},
      tree.decimal("location.zoom").value_or(Decimal(1)),
      reflect ? 0 - angle : angle,
      reflect};
  document.scene.iterations = parse_iterations(tree.text("bailout.iterations").value_or("1024"));
  import_bailout(document, tree.real("bailout.escape_radius").value_or(625));
  if (tree.has("colour.shader")) document.warnings.emplace_back("its colouring shader cannot be reproduced");
  if (tree.flag("transform.vertical_flip").value_or(false))
    document.warnings.emplace_back("vertical_flip, which turns over only saved images, is ignored");
  return document;
}

std::string write_fraktaler(const Scene& scene) {
  if (scene.set == SetKind::julia)
    throw InputError("Fraktaler 3 has no Julia sets, so this scene cannot be saved as .f3.toml");
  const View& view = scene.view;
  // Its caps on work default to 1024, and would draw a wrong picture.
  return fmt::format(
      "program = \"fraktaler-3\"\nlocation.real = \"{0}\"\nlocation.imag = \"{1}\"\nlocation.zoom = "
      "\"{2}\"\nbailout.iterations = {3}\n"
      "bailout.maximum_reference_iterations = {3}\nbailout.maximum_perturb_iterations = {3}\nbailout.maximum_bla_steps "
      "= {3}\n"
      "bailout.escape_radius = {4}\ntransform.reflect = {5}\ntransform.rotate = {6}\n",
      view.centre.re.text(), view.centre.im.text(), view.zoom.text(), scene.iterations.value_or(1024),
      toml_real(scene.bailout), view.mirror, toml_real(view.mirror ? 0 - view.rotate : view.rotate));
}

}  // namespace escapade
