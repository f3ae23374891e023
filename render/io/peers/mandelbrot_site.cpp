// Links to Mandelbrot.site.
#include "render/io/formats.h"
#include "render/io/peers/keys.h"
#include "render/io/text/names.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

/// A link gives only the size of a pixel.
constexpr int site_rows = 1080;

Document read_link(std::string_view text, const OpenContext& context) {
  text.remove_prefix(text.find('?', lowercase(text).find("mandelbrot.site")) + 1);
  const Keys keys(percent_decoded(replaced(text.substr(0, text.find_first_of(" \t\n#)>\"")), "&", "\n")), '=');
  Document document{fresh_scene(context.base, SetKind::mandelbrot, import_formula(keys.real("e", 2), 0))};
  const double level = keys.decimal("z").to_double();
  require_within(level, -5, 3e5, "z");
  document.scene.view = {{keys.decimal("re"), keys.decimal("im")},
                         Decimal::significant(wide(4.0 / site_rows) * wide_exp2(level + 5), 12)};
  document.scene.iterations = keys.has("i") ? parse_iterations(keys.text("i")) : std::nullopt;
  return document;
}

}  // namespace

constexpr FileFormat mandelbrot_site_format{
    "a Mandelbrot.site link", "",
    [](const Lines& lines) { return lines.holds({"mandelbrot.site/?", "mandelbrot.site?"}); }, read_link};

}  // namespace escapade
