// FractalShark's locations.txt: on each line the picture's size, its corners, the limit, the samples and a name.
// Also the text that it copies.
#include <algorithm>

#include "render/io/peers/keys.h"
#include "render/io/peers/peers.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

enum Column : std::uint8_t { width, height, left, bottom, right, top, iterations, samples, name };

std::string name_in(std::string_view line) {
  const std::vector<std::string_view> parts = words(line);
  return parts.size() > name
             ? std::string(trim(line.substr(static_cast<std::size_t>(parts[name].data() - line.data()))))
             : "";
}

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

bool is_copied_text(const Lines& lines) { return lines.starts({"zoomfactor:"}) && lines.starts({"center x:"}); }

Document read_copied_text(std::string_view text, const OpenContext& context) {
  const Keys keys(replaced(replaced(replaced(text, "\"", ""), "<IterTypeFull>(", ":"), ");", ""), ':');
  Document document{fresh_scene(context.base, SetKind::mandelbrot)};
  document.scene.view = {{keys.decimal("Center X"), keys.decimal("Center Y")}, keys.decimal("zoomFactor")};
  document.scene.iterations =
      keys.has("SetNumIterations") ? parse_iterations(keys.text("SetNumIterations")) : std::nullopt;
  return document;
}

bool is_fractal_shark(const Lines& lines) {
  return is_copied_text(lines) || lines.any([](const Line& line) { return is_fractal_shark_line(line.text); });
}

Document read_fractal_shark(std::string_view text, const OpenContext& context) {
  if (is_copied_text(Lines(text))) return read_copied_text(text, context);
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

}  // namespace

constexpr FileFormat fractal_shark_format{"a FractalShark location", "", is_fractal_shark, read_fractal_shark};

}  // namespace escapade
