#include "tests/support/delicate.h"

#include <fmt/format.h>

#include <numbers>
#include <random>

#include "render/navigate/minibrot.h"
#include "tests/support/scenes.h"

namespace escapade::testing {
namespace {

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  double between(double low, double high) { return low + (high - low) * static_cast<double>(random_()) * 0x1p-32; }
  double power_of_ten(double low, double high) { return std::pow(10, between(low, high)); }
  std::size_t below(std::size_t count) { return random_() % count; }

  Wide<double> direction(double least_turns = 0, double most_turns = 1) {
    const double angle = 2 * std::numbers::pi * between(least_turns, most_turns);
    return wide(std::cos(angle), std::sin(angle));
  }

 private:
  std::mt19937 random_;
};

struct Place {
  Point c;
  double log2_size;  ///< Of the minibrot that it belongs to.
};

Place near_cusp(Dice& dice) {
  const bool is_main = dice.below(2) == 0;
  const double distance = dice.power_of_ten(-8, -3);
  // Only a narrow wedge to the right of a cusp lies outside.
  const Wide<double> offset = wide(distance) * dice.direction(-std::sqrt(distance), std::sqrt(distance));
  return {(is_main ? point("0.25", "0") : point("-1.75", "0")).moved(offset, 20), is_main ? 0 : -5.7};
}

Place near_neck(Dice& dice) {
  const std::array necks{Place{point("-0.75", "0"), 0}, Place{point("-1.25", "0"), -2}, Place{point("0.25", "0.5"), 0},
                         Place{point("-0.125", "0.649519052838329"), 0}, Place{point("-1.768529152467685", "0"), -5.7}};
  const Place& neck = necks.at(dice.below(necks.size()));
  const Wide<double> offset = wide(dice.power_of_ten(-3.5, -1)) * wide_exp2(neck.log2_size);
  // At -0.75, -1.25 and the last, the outside lies straight above.
  return {neck.c.moved(offset * (dice.below(3) == 0 ? dice.direction() : dice.direction(0.249, 0.251)), 20),
          neck.log2_size};
}

Place near_minibrot(Dice& dice) {
  const std::array starts{point("0", "1"), point("-2", "0"), point("-1.543689012692076", "0"),
                          point("-0.77568377", "0.13646737")};
  const Point& start = starts.at(dice.below(starts.size()));
  const Minibrot found =
      find_minibrot(mandelbrot(start, fmt::format("{:.3g}", dice.power_of_ten(0.7, 4)), {}), {16, 9});
  // Just outside its cardioid.
  const Wide<double> multiplier = wide(1 + dice.power_of_ten(-2, -0.5)) * dice.direction();
  const Wide<double> shape = multiplier * wide(0.5) - multiplier * multiplier * wide(0.25);
  return {found.nucleus.moved(found.size * shape, 30), log2_abs(found.size)};
}

}  // namespace

DelicateScene delicate_scene(unsigned seed) {
  Dice dice(seed);
  const Place place = seed % 3 == 0 ? near_cusp(dice) : seed % 3 == 1 ? near_neck(dice) : near_minibrot(dice);
  const auto zoom = [](double value) { return fmt::format("{:.4g}", value); };
  // A tall strip has the pixels of a large picture at the cost of a small one.
  const Size size = dice.below(2) == 0 ? Size{96, 54} : Size{12, 1080};
  constexpr std::int64_t limit = 40000;
  switch (dice.below(4)) {
    case 0: return {mandelbrot(place.c, zoom(std::exp2(-place.log2_size) * dice.power_of_ten(0.5, 4)), limit), size};
    case 1: return {julia(place.c, on_julia_set(place.c, 30, seed), zoom(dice.power_of_ten(0, 16)), limit), size};
    default:
      return {julia(place.c, {}, zoom(std::exp2(-place.log2_size / 2) * dice.power_of_ten(-0.3, 1)), limit), size};
  }
}

}  // namespace escapade::testing
