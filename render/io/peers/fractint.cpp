// Fractint's .par and .map.
#include <fmt/format.h>

#include <charconv>
#include <map>

#include "render/io/peers/peers.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

constexpr std::size_t most_colours = 256;
/// Corners are rounded when they are saved, so a frame this near to 4:3 and to square counts as neither stretched nor
/// skewed.
constexpr double frame_tolerance = 0.02;

using Items = std::map<std::string, std::string_view, std::less<>>;

Items read_items(std::string_view body) {
  Items items;
  for (const std::string_view word : words(body)) {
    const std::size_t equals = word.find('=');
    const std::string key = lowercase(word.substr(0, equals));
    if (key == "reset") items.clear();
    if (key == "corners") items.erase("center-mag");
    if (key == "center-mag") items.erase("corners");
    items[key] = equals == std::string_view::npos ? "" : word.substr(equals + 1);
  }
  return items;
}

std::string_view item(const Items& items, std::string_view key, std::string_view otherwise) {
  const auto found = items.find(key);
  return found == items.end() ? otherwise : found->second;
}

std::vector<Decimal> numbers(const Items& items, std::string_view key, std::string_view otherwise) {
  const std::vector<std::string_view> parts = split(item(items, key, otherwise), '/');
  if (parts.size() > 10) throw InputError(fmt::format("{} has too many values", key));
  std::vector<Decimal> values;
  values.reserve(parts.size());
  for (const std::string_view part : parts) values.push_back(part.empty() ? Decimal() : parse_number(part, key));
  return values;
}

bool has_square_pixels(double stretch, double skew_degrees) {
  return std::abs(radians(skew_degrees)) <= frame_tolerance && std::abs(stretch - 1) <= frame_tolerance;
}

FoldedPower formula_of(const std::string& type, const std::vector<Decimal>& parameters) {
  const auto power = [&parameters] { return parameters.size() > 2 ? parameters[2].to_double() : 2; };
  if (type == "mandel" || type == "julia") return {};
  if (type == "mandel4" || type == "julia4") return {4, 0};
  if (type == "burning-ship") return import_formula(power(), fold_x | fold_y | flip_im);
  if (type != "manzpower" && type != "julzpower") refuse(fmt::format("the formula {}", in_quotes(type)));
  if (parameters.size() > 3 && parameters[3].sign() != 0) refuse("a complex power");
  return import_formula(power(), 0);
}

View view_from_centre(std::vector<Decimal> values) {
  if (values.size() < 3 || values.size() > 6) throw InputError("center-mag must have 3 to 6 values");
  values.resize(6);
  if (values[2].sign() <= 0) throw InputError("the magnification in center-mag must be positive");
  const double stretch = values[3].sign() == 0 ? 1 : values[3].to_double();
  if (!has_square_pixels(std::abs(stretch), values[5].to_double())) {
    const double angle = radians(-values[4].to_double());
    const Wide<double> unit = wide(2 * std::cos(angle), 2 * std::sin(angle)) / values[2].to_wide();
    require_within(std::abs(stretch), 1e-12, 1e12, "the size of Xmag in center-mag");
    return view_with_axes({values[0], values[1]}, unit * wide(1 / stretch),
                          unit * wide(std::tan(radians(values[5].to_double())), 1));
  }
  // Reversing x is a mirror and a half turn.
  return {{values[0], values[1]}, values[2] * Decimal(2), (stretch < 0 ? 180 : 0) - values[4].to_double(), stretch < 0};
}

View view_from_corners(const std::vector<Decimal>& values) {
  if (values.size() != 4 && values.size() != 6) throw InputError("corners must have 4 or 6 values");
  const Point top_left{values[0], values[3]};
  const Point bottom_right{values[1], values[2]};
  const Point bottom_left = values.size() == 6 ? Point{values[4], values[5]} : Point{values[0], values[2]};
  const Wide<double> right = bottom_right.offset_from(bottom_left);
  const Wide<double> up = top_left.offset_from(bottom_left);
  if (right.exponent == zero_exponent || up.exponent == zero_exponent) throw InputError("the corners enclose no area");
  const Complex<double> shape = narrowed(up / right);
  if (shape.im == 0) throw InputError("the corners enclose no area");
  const Decimal half = Decimal::parse("0.5");
  const Point centre{(top_left.re + bottom_right.re) * half, (top_left.im + bottom_right.im) * half};
  if (!has_square_pixels(std::abs(shape.im) / 0.75, degrees(std::atan2(shape.re, std::abs(shape.im)))))
    return view_with_axes(centre, right * wide(0.75), up);
  return {centre, Decimal::significant(wide(4) / modulus(up), 15),
          degrees(std::atan2(right.mantissa.im, right.mantissa.re)), shape.im < 0};
}

Colour take_colour(std::string_view& text) {
  const std::size_t length = text.starts_with('#') ? 7 : 3;
  const std::string_view code = text.substr(0, length);
  text.remove_prefix(code.size());
  if (length == 7) return parse_colour(code, "each entry of colors");
  const auto channel = [code](std::size_t at) {
    constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_`abcdefghijklmnopqrstuvwxyz";
    const std::size_t value = at < code.size() ? digits.find(code[at]) : std::string_view::npos;
    if (value == std::string_view::npos) throw InputError(fmt::format("colors has the bad entry {}", in_quotes(code)));
    return static_cast<std::uint8_t>((value * 255 + 31) / 63);
  };
  return {channel(0), channel(1), channel(2)};
}

std::vector<Colour> decode_colours(std::string_view text) {
  std::vector<Colour> colours;
  while (!text.empty() && colours.size() < most_colours) {
    std::int64_t between = 0;
    if (text.starts_with('<')) {
      const std::size_t close = text.find('>');
      if (colours.empty() || close == std::string_view::npos)
        throw InputError("colors has a <n> that is not between two entries");
      between = parse_whole(text.substr(1, close - 1), "each <n> of colors", {1, most_colours});
      text.remove_prefix(close + 1);
    }
    const Colour to = take_colour(text);
    const Colour from = colours.empty() ? to : colours.back();
    for (std::int64_t i = 1; i <= between + 1; ++i) {
      const auto channel = [&](int a, int b) { return static_cast<std::uint8_t>(a + (b - a) * i / (between + 1)); };
      colours.push_back({channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)});
    }
  }
  colours.resize(std::min(colours.size(), most_colours));
  return colours;
}

void read_colours(const Items& items, Document& document) {
  const std::string_view code = item(items, "colors", "");
  if (code.empty()) return;
  if (code.starts_with('@')) {
    document.warnings.push_back(
        fmt::format("its colours are in the file {}; open that as a palette", in_quotes(code.substr(1))));
    return;
  }
  const std::vector<Colour> colours = decode_colours(code);
  document.scene.look.palette = even_palette(document.name, colours);
  document.warnings.emplace_back("the palette is kept, but not Fractint's spacing of the colours");
  const std::string_view inside = item(items, "inside", "1");
  std::size_t index = colours.size();
  std::from_chars(inside.data(), inside.data() + inside.size(), index);
  if (index < colours.size()) document.scene.look.inside = colours[index];
}

void read_look(const Items& items, Document& document) {
  try {
    read_colours(items, document);
  } catch (const InputError& error) {
    document.warnings.push_back(fmt::format("its colours are damaged, and were not used: {}", error.what()));
  }
  for (const char* key :
       {"outside", "decomp", "potential", "distest", "biomorph", "bailoutest", "finattract", "logmap", "ranges"}) {
    if (items.contains(key)) document.warnings.push_back(fmt::format("its {}= setting cannot be reproduced", key));
  }
}

std::string_view default_corners(const std::string& type) {
  if (type == "burning-ship") return "-2.5/1.5/-1.2/1.8";
  return type.starts_with("jul") || type == "mandel4" ? "-2/2/-1.5/1.5" : "-2.5/1.5/-1.5/1.5";
}

bool is_fractint(const Lines& lines) {
  return (lines.holds({"{"}) && (lines.holds({"type="}) || lines.starts({"reset"}))) ||
         lines.holds({"center-mag=", "corners="});
}

bool is_map(const Lines& lines) {
  return lines.any([](const Line& line) {
    return line.text.find_first_not_of("0123456789 \t") == std::string_view::npos && words(line.text).size() == 3;
  }) && !lines.holds({"re:", "zoom"});
}

Document read_fractint(std::string_view text, const OpenContext& context) {
  const Block block = choose_block(text, context.entry);
  const Items items = read_items(block.body);
  if (lowercase(item(items, "3d", "n")).find_first_of("yo") == 0) refuse("a 3D transform of an image");
  const std::string type = lowercase(item(items, "type", "mandel"));
  const bool julia = type.starts_with("jul");
  // An unknown type is refused first, whatever else its entry has.
  if (type == "formula") refuse(fmt::format("the user formula {}", in_quotes(item(items, "formulaname", ""))));
  formula_of(type, {});
  if (!items.contains("type") && !items.contains("reset") && !items.contains("corners") &&
      !items.contains("center-mag")) {
    throw InputError(fmt::format("the entry {} holds settings, but no view", in_quotes(block.name)));
  }
  if (lowercase(item(items, "passes", "")) == "o") refuse("a plot of orbits instead of escape times (passes=o)");
  if (items.contains("invert") && numbers(items, "invert", "")[0].sign() != 0) refuse("an inverted plane (invert)");

  std::vector<Decimal> parameters = numbers(items, "params", type == "julia4" ? "0.6/0.55" : julia ? "0.3/0.6" : "0/0");
  Document document{
      fresh_scene(context.base, julia ? SetKind::julia : SetKind::mandelbrot, formula_of(type, parameters)),
      block.name};
  Scene& scene = document.scene;
  parameters.resize(2);
  const Point parameter{parameters[0], parameters[1]};
  if (julia) scene.c = parameter;
  if (!julia && (!parameter.is_zero() || items.contains("initorbit")))
    refuse("a starting z other than 0 (params or initorbit)");
  scene.view = item(items, "center-mag", "").empty()
                   ? view_from_corners(numbers(items, "corners", default_corners(type)))
                   : view_from_centre(numbers(items, "center-mag", ""));
  scene.iterations = parse_iterations(item(items, "maxiter", "150"));
  import_bailout(document, std::sqrt(parse_real(item(items, "bailout", "4"), "bailout")));
  read_look(items, document);
  return document;
}

Document read_map(std::string_view text, const OpenContext& context) {
  bool has_clamped = false;
  std::vector<Colour> colours;
  int skipped = 0;
  for (std::string_view line : split(text, '\n')) {
    if (trim(line).empty() || colours.size() == most_colours) continue;
    std::array<std::uint8_t, 3> channels{};
    std::size_t found = 0;
    for (; found < channels.size(); ++found) {
      line.remove_prefix(std::min(line.size(), line.find_first_not_of(found == 0 ? " \t" : " \t,;")));
      long long value = 0;
      const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), value);
      if (error != std::errc()) break;
      channels[found] = static_cast<std::uint8_t>(std::clamp(value, 0LL, 255LL));
      has_clamped = has_clamped || channels[found] != value;
      line.remove_prefix(static_cast<std::size_t>(end - line.data()));
    }
    if (found == channels.size()) {
      colours.push_back({channels[0], channels[1], channels[2]});
    } else {
      ++skipped;
    }
  }
  if (colours.empty()) throw InputError("it has no line of red, green and blue");
  Document document = context.with_palette(even_palette(context.name, colours));
  if (skipped > 0) document.warnings.push_back(fmt::format("lines that are not colours were skipped: {}", skipped));
  if (has_clamped) document.warnings.emplace_back("values outside 0 to 255 were brought within that range");
  return document;
}

}  // namespace

constexpr FileFormat fractint_format{"a Fractint entry", ".par", is_fractint, read_fractint};
constexpr FileFormat map_format{"", ".map", is_map, read_map};

}  // namespace escapade
