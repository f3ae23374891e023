// FractalShark's locations.txt: on each line the picture's size, its corners, the limit, the samples and a name.
#include <algorithm>

#include "render/io/names.h"
#include "render/io/numbers.h"
#include "render/io/peers/peers.h"
#include "render/io/text.h"

namespace escapade {
namespace {

enum Column : std::uint8_t { width, height, left, bottom, right, top, iterations, samples, name };

std::string name_in(std::string_view line) {
  const std::vector<std::string_view> parts = words(line);
  return parts.size() > name
             ? std::string(trim(line.substr(static_cast<std::size_t>(parts[name].data() - line.data()))))
             : "";
}

}  // namespace

bool is_fractal_shark_line(std::string_view line) {
  const std::vector<std::string_view> parts = words(line);
  const auto are_made_of = [&parts](std::initializer_list<Column> columns, std::string_view letters) {
    return std::ranges::all_of(columns, [&](Column column) {
      return plain_signs(parts[column]).find_first_not_of(letters) == std::string_view::npos;
    });
  };
  return parts.size() >= name && are_made_of({width, height, iterations, samples}, "0123456789") &&
         are_made_of({left, bottom, right, top}, "0123456789.eE+-");
}

Document read_fractal_shark(std::string_view text, const OpenContext& context) {
  std::vector<std::string_view> lines = split(text, '\n');
  std::erase_if(lines, [](std::string_view line) { return !is_fractal_shark_line(line); });
  std::vector<std::string> names(lines.size());
  std::ranges::transform(lines, names.begin(), name_in);
  const std::size_t chosen = choose_entry(names, context.entry);
  const std::vector<std::string_view> parts = words(lines[chosen]);
  const Point low{parse_number(parts[left], "minX"), parse_number(parts[bottom], "minY")};
  const Point high{parse_number(parts[right], "maxX"), parse_number(parts[top], "maxY")};
  if (!(low.re < high.re) || !(low.im < high.im))
    throw InputError("the corners must be in the order minX minY maxX maxY");

  Document document{fresh_scene(context.base, SetKind::mandelbrot), names[chosen]};
  const Decimal half = Decimal::parse("0.5");
  document.scene.view.centre = {(low.re + high.re) * half, (low.im + high.im) * half};
  document.scene.view.zoom = Decimal::significant(wide(4) / (high.im - low.im).to_wide(), 15);
  document.scene.iterations = parse_iterations(parts[iterations]);
  return document;
}

}  // namespace escapade
