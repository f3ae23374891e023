#include "render/io/text/paper.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/scene.h"

namespace escapade {
namespace {

constexpr double inch = 25.4;
constexpr std::array<Paper, paper_names.size()> papers{{{210, 148},
                                                        {297, 210},
                                                        {420, 297},
                                                        {594, 420},
                                                        {841, 594},
                                                        {1189, 841},
                                                        {11 * inch, 8.5 * inch},
                                                        {14 * inch, 8.5 * inch},
                                                        {17 * inch, 11 * inch}}};

}  // namespace

void check_dots_per_inch(double dots_per_inch) { require_within(dots_per_inch, 1, 9600, "the DPI"); }

Size Paper::pixels(double dots_per_inch) const {
  check_dots_per_inch(dots_per_inch);
  const auto dots = [dots_per_inch](double length) {
    return static_cast<int>(std::lround(length / inch * dots_per_inch));
  };
  const Size size{dots(width), dots(height)};
  validate(size);
  return size;
}

Paper parse_paper(std::string_view text) {
  const std::string lower = replaced(lowercase(trim(text)), "×", "x");
  for (std::size_t i = 0; i < papers.size(); ++i) {
    if (lower == lowercase(paper_names[i])) return papers[i];
  }
  for (const auto& [unit, millimetres] : {std::pair<std::string_view, double>("mm", 1),
                                          {"cm", 10},
                                          {"in", inch},
                                          {"inch", inch},
                                          {"inches", inch},
                                          {"\"", inch}}) {
    if (!lower.ends_with(unit)) continue;
    const std::vector<std::string_view> sides =
        split(std::string_view(lower).substr(0, lower.size() - unit.size()), 'x');
    if (sides.size() != 2) break;
    const Paper paper{millimetres * parse_real(trim(sides[0]), "the paper's width"),
                      millimetres * parse_real(trim(sides[1]), "the paper's height")};
    for (const double side : {paper.width, paper.height})
      require_within(side, 1, 1e5, "each side of the paper, in mm,");
    return paper;
  }
  throw InputError(
      fmt::format("the paper must be one of {}, or a size with its unit such as 40x30cm or 16x20in, not {}",
                  fmt::join(paper_names, ", "), in_quotes(text)));
}

}  // namespace escapade
