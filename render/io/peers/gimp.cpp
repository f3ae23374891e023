// GIMP's palettes, .gpl, and gradients, .ggr, in which each segment's curve is sampled into stops.
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "render/io/peers/peers.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

constexpr double stops_per_cycle = 96;
constexpr std::size_t most_segments = 1024;

using Channels = std::array<double, 3>;

struct Segment {
  double left = 0;
  double middle = 0;
  double right = 0;
  Channels from{};
  Channels to{};
  bool opaque = true;
  int curve = 0;
  int model = 0;
};

Segment read_segment(std::string_view line, const Segment& previous) {
  std::vector<std::string_view> parts = words(line);
  std::vector<double> v;
  // Gnofract 4D's short form starts where the segment before it ended.
  if (line.starts_with('+')) {
    parts = words(line.substr(1));
    v = {previous.right};
  }
  for (const std::string_view part : parts) {
    if (line.starts_with('+') && v.size() == 3) v.insert(v.end(), {previous.to[0], previous.to[1], previous.to[2], 1});
    if (v.size() < 13) v.push_back(parse_real(part, "each number of a segment"));
  }
  if (v.size() < 13) throw InputError(fmt::format("the segment {} has too few numbers", in_quotes(line)));
  for (std::size_t i = 0; i < 11; ++i) require_within(v[i], -1e-3, 1.001, "each position and colour of a segment");
  require_within(v[11], 0, 5, "a segment's blend");
  require_within(v[12], 0, 2, "a segment's colour model");
  if (std::abs(v[0] - previous.right) > 1e-3 || v[2] < v[0])
    throw InputError("the segments must follow one another from 0 to 1");
  const double right = std::clamp(v[2], previous.right, 1.0);
  return {previous.right,
          v[1],
          right,
          {v[3], v[4], v[5]},
          {v[7], v[8], v[9]},
          v[6] > 0.999 && v[10] > 0.999,
          static_cast<int>(v[11]),
          static_cast<int>(v[12])};
}

double weight(const Segment& segment, double place) {
  const double middle = std::clamp((segment.middle - segment.left) / (segment.right - segment.left), 1e-6, 1 - 1e-6);
  const double linear = place <= middle ? 0.5 * place / middle : 0.5 + 0.5 * (place - middle) / (1 - middle);
  switch (segment.curve) {
    case 1: return std::pow(place, std::log(0.5) / std::log(middle));
    case 2: return (1 - std::cos(std::numbers::pi * linear)) / 2;
    case 3: return std::sqrt(std::max(0.0, 1 - (linear - 1) * (linear - 1)));
    case 4: return 1 - std::sqrt(std::max(0.0, 1 - linear * linear));
    case 5: return place < middle ? 0 : 1;
    default: return linear;
  }
}

/// Hue in sixths of a turn.
Channels to_hsv(const Channels& rgb) {
  const auto top = static_cast<std::size_t>(std::ranges::max_element(rgb) - rgb.begin());
  const double chroma = rgb[top] - std::ranges::min(rgb);
  if (chroma <= 0 || rgb[top] <= 0) return {0, 0, rgb[top]};
  const double hue = 2.0 * static_cast<double>(top) + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma;
  return {hue < 0 ? hue + 6 : hue, chroma / rgb[top], rgb[top]};
}

Channels from_hsv(const Channels& hsv) {
  const auto channel = [&hsv](double shift) {
    const double k = std::fmod(shift + hsv[0] + 12, 6.0);
    return hsv[2] * (1 - hsv[1] * std::clamp(std::min(k, 4 - k), 0.0, 1.0));
  };
  return {channel(5), channel(3), channel(1)};
}

Colour colour_at(const Segment& segment, double place) {
  const Channels from = segment.model == 0 ? segment.from : to_hsv(segment.from);
  Channels to = segment.model == 0 ? segment.to : to_hsv(segment.to);
  // Equal hues mean a full turn.
  if (segment.model == 1 && to[0] <= from[0]) to[0] += 6;
  if (segment.model == 2 && to[0] >= from[0]) to[0] -= 6;
  Channels mixed{};
  for (std::size_t i = 0; i < 3; ++i) mixed[i] = std::lerp(from[i], to[i], weight(segment, place));
  if (segment.model != 0) mixed = from_hsv(mixed);
  const auto byte = [](double value) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(value, 0.0, 1.0)));
  };
  return {byte(mixed[0]), byte(mixed[1]), byte(mixed[2])};
}

/// The lines after the one that names the format, without empty ones.
std::vector<std::string_view> lines_after(std::string_view text, std::string_view heading) {
  std::vector<std::string_view> lines = split(text, '\n');
  for (std::string_view& line : lines) line = trim(line);
  std::erase(lines, "");
  const auto first = std::ranges::find(lines, lowercase(heading), lowercase);
  if (lines.end() - first < 2) throw InputError(fmt::format("it is not a whole {}", heading));
  return {first + 1, lines.end()};
}

std::optional<std::string> gimp_name_in(std::string_view line) {
  return lowercase(line).starts_with("name:") ? std::optional<std::string>(trim(line.substr(5))) : std::nullopt;
}

Palette read_gpl(std::string_view text, const std::string& name) {
  const std::vector<std::string_view> lines = lines_after(text, "GIMP Palette");
  std::vector<Colour> colours;
  for (const std::string_view line : lines) {
    if (line.starts_with('#') || gimp_name_in(line) || lowercase(line).starts_with("columns:")) continue;
    const std::vector<std::string_view> parts = words(line);
    if (parts.size() < 3) throw InputError(fmt::format("the line {} is not red, green and blue", in_quotes(line)));
    const auto channel = [&parts](std::size_t at) {
      return static_cast<std::uint8_t>(parse_whole(parts[at], "each of red, green and blue", {0, 255}));
    };
    colours.push_back({channel(0), channel(1), channel(2)});
  }
  if (colours.empty()) throw InputError("it has no colours");
  return even_palette(gimp_name_in(lines[0]).value_or(name), colours);
}

}  // namespace

constexpr FileFormat gpl_format{"", ".gpl", [](const Lines& lines) { return lines.starts({"gimp palette"}); },
                                [](std::string_view text, const OpenContext& context) {
                                  return context.with_palette(read_gpl(text, context.name));
                                }};

constexpr FileFormat ggr_format{"", ".ggr", [](const Lines& lines) { return lines.starts({"gimp gradient"}); },
                                [](std::string_view text, const OpenContext& context) {
                                  std::vector<std::string> warnings;
                                  Document document = context.with_palette(read_ggr(text, context.name, warnings));
                                  document.warnings = warnings;
                                  return document;
                                }};

Palette read_ggr(std::string_view text, const std::string& name, std::vector<std::string>& warnings) {
  const std::vector<std::string_view> lines = lines_after(text, "GIMP Gradient");
  if (lines.size() < 2) throw InputError("it has no segments; the file may be cut short");
  Palette palette{gimp_name_in(lines[0]).value_or(name), {}};
  const std::size_t first = gimp_name_in(lines[0]) ? 2 : 1;
  const std::int64_t count = parse_whole(lines[first - 1], "the number of segments", {1, most_segments});
  if (lines.size() < first + static_cast<std::size_t>(count))
    throw InputError(fmt::format("it has fewer than its {} segments; the file may be cut short", count));

  Segment segment;
  bool opaque = true;
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    segment = read_segment(lines[first + i], segment);
    opaque = opaque && segment.opaque;
    if (segment.right == segment.left) continue;
    const int steps = 2 * static_cast<int>(std::ceil((segment.right - segment.left) * stops_per_cycle / 2));
    for (int step = 0; step <= steps; ++step) {
      const Stop stop{std::lerp(segment.left, segment.right, 1.0 * step / steps),
                      colour_at(segment, 1.0 * step / steps)};
      if (palette.stops.empty() || palette.stops.back() != stop) palette.stops.push_back(stop);
    }
  }
  if (segment.right < 0.999) throw InputError("the segments must follow one another from 0 to 1");
  if (!opaque) warnings.emplace_back("its transparency is ignored");
  return palette;
}

}  // namespace escapade
