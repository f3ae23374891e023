#include "render/io/document.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/native/library.h"
#include "render/io/text/text.h"
#include "render/scene/limits.h"

namespace escapade {

Document OpenContext::with_palette(Palette palette) const {
  Document document = beneath();
  set_palette(document.scene.look, std::move(palette));
  return document;
}

std::size_t choose_entry(const std::vector<std::string>& names, std::string_view choice) {
  if (names.empty()) throw InputError("the file has no entries");
  if (choice.empty() && names.size() == 1) return 0;
  const auto matches = [&](const std::string& name) { return lowercase(name) == lowercase(choice); };
  if (!choice.empty()) {
    if (std::ranges::count_if(names, matches) == 1)
      return static_cast<std::size_t>(std::ranges::find_if(names, matches) - names.begin());
    if (std::ranges::any_of(names, matches))
      throw InputError(fmt::format("several entries are called {}; choose by number, as #1", in_quotes(choice)));
  }
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (choice == fmt::format("{}", i + 1) || choice == fmt::format("#{}", i + 1)) return i;
    if (i <= 200) list += i == 200 ? ", ..." : (i == 0 ? "" : ", ") + in_quotes(names[i]);
  }
  if (!choice.empty())
    throw InputError(fmt::format("there is no entry {}; the entries are {}", in_quotes(choice), list));
  throw ChoiceNeeded(fmt::format("it has {} entries; choose one with --entry: {}", names.size(), list), names);
}

void refuse(std::string_view what) {
  throw InputError(fmt::format("it asks for {}, which Escapade does not have", what));
}

Scene fresh_scene(const Scene& base, SetKind set, const Formula& formula) {
  Scene scene = base;
  if (!scene.formula.is_power()) scene.bailout = home_bailout(formula);
  scene.formula = formula;
  scene.set = set;
  scene.view = Scene::home_view(set, formula);
  // Its rules go by the limit and the palette of the entry that they came with.
  if (scene.look.reads(Source::entry)) scene.look = {.palette = default_scene().look.palette};
  scene.look.levels.reset();
  set_palette(scene.look, scene.look.palette);
  return scene;
}

FoldedPower import_formula(double power, std::uint32_t folds) {
  if (!(power >= 2 && power <= FoldedPower::most_power) || power != std::floor(power))
    refuse(fmt::format("the power {}", power));
  return by_name_if_any({static_cast<int>(power), folds});
}

void import_bailout(Document& document, double radius) {
  if (!(radius > 0)) throw InputError("the bailout must be positive");
  if (radius < limits::least_bailout)
    refuse(fmt::format("a bailout radius of {:g}, under {:g}", radius, limits::least_bailout));
  document.scene.bailout = std::min(radius, limits::most_bailout);
  if (radius > limits::most_bailout)
    document.warnings.push_back(
        fmt::format("the bailout radius {:g} was lowered to the limit, {:g}", radius, limits::most_bailout));
}

std::string describe_place(const Scene& scene) {
  const auto point_text = [](const Point& point) { return complex_text(point, &Decimal::brief); };
  const View& view = scene.view;
  return fmt::format(
      "{}{} at {}, zoom {}{}{}{}{}", scene.formula.is_quadratic() ? "" : title_of(scene.formula) + ": ",
      scene.set == SetKind::julia ? fmt::format("the Julia set of c = {},", point_text(scene.c)) : "the Mandelbrot set",
      point_text(view.centre), view.zoom.brief(),
      scene.iterations ? fmt::format(", {} iterations", *scene.iterations) : "",
      view.rotate != 0 ? fmt::format(", turned by {:g} degrees", view.rotate) : "",
      view.stretch.octaves != 0 ? ", stretched" : "", view.mirror ? ", mirrored (imaginary grows down)" : "");
}

Palette even_palette(std::string name, const std::vector<Colour>& colours) {
  Palette palette{std::move(name), {}};
  for (const Colour colour : colours)
    palette.stops.push_back({static_cast<double>(palette.stops.size()) / static_cast<double>(colours.size()), colour});
  return palette;
}

}  // namespace escapade
