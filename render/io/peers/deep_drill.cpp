// DeepDrill's .ini.
#include "render/io/formats.h"
#include "render/io/peers/keys.h"
#include "render/io/text/names.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

/// Fraktaler 3 has the same table, but quotes its numbers.
bool is_deep_drill(const Lines& lines) {
  return lines.starts({"[location]"}) && lines.any([](const Line& line) {
    return line.key == "depth" || (line.key == "real" && line.text.find_first_of("\"'") == std::string_view::npos);
  });
}

Document read_deep_drill(std::string_view text, const OpenContext& context) {
  Keys keys;
  bool is_in_location = false;
  for (const std::string_view whole_line : split(text, '\n')) {
    const std::string_view line = trim(whole_line.substr(0, whole_line.find('#')));
    const std::size_t equals = line.find('=');
    if (line.starts_with('[')) is_in_location = lowercase(line) == "[location]";
    if (is_in_location && equals != std::string_view::npos) keys.add(line.substr(0, equals), line.substr(equals + 1));
  }
  Document document{fresh_scene(context.base, SetKind::mandelbrot)};
  document.scene.view = {.centre = {keys.decimal("real"), keys.decimal("imag")},
                         .zoom = keys.has("zoom") ? keys.decimal("zoom") : Decimal(1),
                         .mirror = true};
  document.scene.iterations = parse_iterations(keys.has("depth") ? keys.text("depth") : "800");
  return document;
}

}  // namespace

constexpr FileFormat deep_drill_format{"a DeepDrill location", "", is_deep_drill, read_deep_drill};

}  // namespace escapade
