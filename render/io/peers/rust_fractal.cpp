// rust-fractal's .toml.
#include <fmt/format.h>

#include "render/io/peers/peers.h"
#include "render/io/text/names.h"
#include "render/io/text/text.h"
#include "render/io/text/toml_tree.h"

namespace escapade {

namespace {

bool is_rust_fractal(const Lines& lines) {
  const auto quotes = [&lines](std::string_view key) {
    return lines.any([key](const Line& line) {
      return line.key == key && line.text.find_first_of("\"'") != std::string_view::npos;
    });
  };
  return quotes("real") && quotes("imag");
}

Document read_rust_fractal(std::string_view text, const OpenContext& context) {
  TomlTree tree(text);
  const std::string type = tree.text("fractal_type").value_or("mandelbrot");
  const bool is_ship = lowercase(type) == "burningship";
  if (!is_ship && lowercase(type) != "mandelbrot") refuse(fmt::format("the formula {}", in_quotes(type)));
  const FoldedPower formula = import_formula(tree.real("fractal_power").value_or(2), is_ship ? fold_x | fold_y : 0);
  const auto required = [&tree](const char* key) {
    const std::optional<Decimal> value = tree.decimal(key);
    if (!value) throw InputError(fmt::format("it has no {}", key));
    return *value;
  };
  Document document{fresh_scene(context.base, SetKind::mandelbrot, formula)};
  document.scene.view = {.centre = {required("real"), required("imag")},
                         .zoom = required("zoom"),
                         .rotate = tree.real("rotate").value_or(0),
                         .mirror = true};
  document.scene.iterations = parse_iterations(tree.text("iterations").value_or("auto"));
  return document;
}

}  // namespace

constexpr FileFormat rust_fractal_format{"a rust-fractal location", "", is_rust_fractal, read_rust_fractal};

}  // namespace escapade
