#include "render/scene/look/palette.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace escapade {
namespace {

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;

// The matrices of OKLab, by Björn Ottosson. Its last step is linear, so blending the cube roots of the cone
// responses is blending in OKLab.
constexpr Matrix to_cones{{{0.4122214708, 0.5363325363, 0.0514459929},
                           {0.2119034982, 0.6806995451, 0.1073969566},
                           {0.0883024619, 0.2817188376, 0.6299787005}}};
constexpr Matrix from_cones{{{4.0767416621, -3.3077115913, 0.2309699292},
                             {-1.2684380046, 2.6097574011, -0.3413193965},
                             {-0.0041960863, -0.7034186147, 1.7076147010}}};

Triple multiply(const Matrix& matrix, const Triple& v) {
  Triple result{};
  for (std::size_t i = 0; i < 3; ++i) result[i] = matrix[i][0] * v[0] + matrix[i][1] * v[1] + matrix[i][2] * v[2];
  return result;
}

Triple cone_roots(Colour colour) {
  const Light light = to_light(colour);
  Triple cones = multiply(to_cones, {light.red, light.green, light.blue});
  for (double& cone : cones) cone = std::cbrt(cone);
  return cones;
}

/// The stretch of a palette from one stop to the next.
class Segment {
 public:
  /// The one that holds `position`, which is from 0 up to 1.
  Segment(const std::vector<Stop>& stops, double position) {
    if (stops.empty()) {
      from_ = to_ = cone_roots({128, 128, 128});
      return;
    }
    const auto next = std::ranges::upper_bound(stops, position, {}, &Stop::position);
    const Stop& before = next == stops.begin() ? stops.back() : *(next - 1);
    const Stop& after = next == stops.end() ? stops.front() : *next;
    start_ = before.position - (next == stops.begin() ? 1 : 0);
    end_ = after.position + (next == stops.end() ? 1 : 0);
    from_ = cone_roots(before.colour);
    to_ = cone_roots(after.colour);
    from_opacity_ = before.opacity / 255.0;
    to_opacity_ = after.opacity / 255.0;
  }

  [[nodiscard]] double end() const { return end_; }

  [[nodiscard]] Light at(double position) const {
    const double share = end_ > start_ ? (position - start_) / (end_ - start_) : 0;
    Triple cones{};
    for (std::size_t i = 0; i < 3; ++i) {
      const double root = from_[i] + (to_[i] - from_[i]) * share;
      cones[i] = root * root * root;
    }
    const Triple rgb = multiply(from_cones, cones);
    const auto channel = [](double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); };
    return {channel(rgb[0]), channel(rgb[1]), channel(rgb[2]), channel(std::lerp(from_opacity_, to_opacity_, share))};
  }

 private:
  double start_ = 0;
  double end_ = 1;
  Triple from_{};
  Triple to_{};
  double from_opacity_ = 1;
  double to_opacity_ = 1;
};

}  // namespace

double encode_srgb(double linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

double decode_srgb(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

Light to_light(Colour colour) {
  const auto channel = [](std::uint8_t byte) { return static_cast<float>(decode_srgb(byte / 255.0)); };
  return {channel(colour.red), channel(colour.green), channel(colour.blue), 1};
}

Stop to_stop(double position, Light light) {
  return {position, to_colour(light), static_cast<std::uint8_t>(std::lround(255 * clamped(light.weight, 0, 1)))};
}

Colour to_colour(Light light) {
  const auto channel = [](float linear) {
    return static_cast<std::uint8_t>(std::lround(255 * encode_srgb(clamped(linear, 0, 1))));
  };
  return {channel(light.red), channel(light.green), channel(light.blue)};
}

Light Palette::at(double position) const {
  position -= std::floor(position);
  return Segment(stops, position).at(position);
}

void Palette::tabulate(std::span<Light> table) const {
  Segment segment(stops, 0);
  for (std::size_t i = 0; i + 1 < table.size(); ++i) {
    const double position = static_cast<double>(i) / static_cast<double>(table.size() - 1);
    if (position >= segment.end()) segment = Segment(stops, position);
    table[i] = segment.at(position);
  }
  table.back() = table.front();
}

bool Palette::is_opaque() const {
  return std::ranges::all_of(stops, [](const Stop& stop) { return stop.opacity == 255; });
}

}  // namespace escapade
