#include "app/explorer/control/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace escapade {
namespace {

/// In view heights.
constexpr double least_spacing = 0.11;
constexpr long most_places = 7;
constexpr std::size_t shown_places = 5;

/// 1, 2 or 5 times 10^-places.
struct Step {
  int digit;
  long places;

  [[nodiscard]] Decimal value() const { return Decimal::parse(fmt::format("{}e{}", digit, -places)); }
};

Step step_of_at_least(Wide<double> length) {
  const double digits = log2_abs(length) * std::numbers::ln2 / std::numbers::ln10;
  const auto places = -static_cast<long>(std::floor(digits));
  const double leading = std::pow(10, digits - std::floor(digits));
  return leading <= 2 ? Step{2, places} : leading <= 5 ? Step{5, places} : Step{1, places - 1};
}

/// With exactly that many digits after the point, and no exponent.
std::string fixed_text(const Decimal& value, long places) {
  const Decimal shifted = (value.sign() < 0 ? -value : value) * Decimal::parse(fmt::format("1e{}", places));
  std::string digits = shifted.whole_digits();
  digits.insert(0, static_cast<std::size_t>(std::max<std::ptrdiff_t>(places + 1 - std::ssize(digits), 0)), '0');
  return (value.sign() < 0 ? "-" : "") + digits.insert(digits.size() - static_cast<std::size_t>(places), ".");
}

std::string label_of(const Decimal& value, long places) {
  std::string text = value.text();
  if (places <= most_places || (text.size() <= most_places && text.find('e') != std::string::npos) || text == "0")
    return text;
  text = fixed_text(value, places);
  return "…" + text.substr(text.size() - shown_places);
}

std::string legend_of(const char* part, const Decimal& middle, Step step) {
  const std::string text = fixed_text(middle, step.places);
  constexpr std::size_t ends = 14;
  return fmt::format(
      "{} {} in steps of {}", part,
      text.size() <= 3 * ends ? text : fmt::format("{}…{}", text.substr(0, ends), text.substr(text.size() - ends)),
      step.value().text());
}

/// One of the two families of lines. `part` picks its coordinate from a move in the plane.
class LineFamily {
 public:
  LineFamily(const View& view, const Decimal& centre, double Complex<double>::* part) : centre_(centre) {
    const auto change = [&](ScreenOffset move) {
      const Wide<double> offset = view.plane_offset(move);
      return normalised<double>({offset.mantissa.*part, 0}, offset.exponent);
    };
    const Wide<double> gradient = wide_from_parts(change({1, 0}), change({0, 1}));
    const double length = std::sqrt(norm(gradient.mantissa));
    normal_ = scaled(gradient.mantissa, 1 / length);
    per_height_ = normalised<double>({length, 0}, gradient.exponent);
    step_ = step_of_at_least(per_height_ * wide(least_spacing));
    const long places = step_.places - 1;
    middle_ = Decimal::rounded(centre.to_big(4 * std::max(places, 0L) + 96), places);
  }

  [[nodiscard]] std::vector<GridLine> lines(double half_width, ScreenOffset label_anchor, const char* unit) const {
    const double reach = std::abs(normal_.re) * half_width + std::abs(normal_.im) / 2;
    const Decimal step = step_.value();
    const int most = static_cast<int>(reach / least_spacing) + 10;
    std::vector<GridLine> found;
    for (int i = -most; i <= most; ++i) {
      const Decimal value = middle_ + step * Decimal(i);
      const double distance = narrowed((value - centre_).to_wide() / per_height_).re;
      if (std::abs(distance) > reach) continue;
      const ScreenOffset place = label_anchor + scaled(normal_, distance - (label_anchor * conjugate(normal_)).re);
      found.push_back(
          {value, label_of(value, step_.places) + (value.sign() == 0 ? "" : unit), place, {-normal_.im, normal_.re}});
    }
    return found;
  }

  void add_legend(const char* part, const std::vector<GridLine>& lines, std::vector<std::string>& legend) const {
    if (step_.places > most_places && !lines.empty())
      legend.push_back(legend_of(part, lines[lines.size() / 2].value, step_));
  }

 private:
  const Decimal& centre_;
  ScreenOffset normal_{};
  Wide<double> per_height_;
  Step step_{};
  Decimal middle_;  ///< A multiple of the step near the centre.
};

/// Labels stand along the axes where those are in view, and else near the edges.
ScreenOffset label_anchor(const View& view, double half_width) {
  const bool is_square = std::remainder(view.rotate, 90) == 0 && view.stretch.octaves == 0;
  const ScreenOffset origin = view.locate({});
  const double across = is_square ? half_width - 0.02 : half_width / 3;
  const double down = is_square ? 0.42 : 0.15;
  return {origin.re >= -across && origin.re < across - 0.1 ? origin.re : -across,
          std::abs(origin.im) <= down ? origin.im : -down};
}

}  // namespace

Grid grid_for(const View& view, double half_width) {
  const LineFamily re(view, view.centre.re, &Complex<double>::re);
  const LineFamily im(view, view.centre.im, &Complex<double>::im);
  const ScreenOffset anchor = label_anchor(view, half_width);
  Grid grid{re.lines(half_width, anchor, ""), im.lines(half_width, anchor, "i"), {}};
  re.add_legend("Real", grid.of_re, grid.legend);
  im.add_legend("Imaginary", grid.of_im, grid.legend);
  return grid;
}

}  // namespace escapade
