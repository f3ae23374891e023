// Ultra Fractal's parameters, .upr and .ufr, and gradients, .ugr.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <istream>
#include <utility>

#include "render/io/peers/keys.h"
#include "render/io/peers/peers.h"
#include "render/io/peers/types.h"
#include "render/io/text/inflate.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/platform/checksum.h"
#include "render/scene/limits.h"
#include "render/scene/program/graph_text.h"

namespace escapade {
namespace {

struct Section {
  std::string name;
  std::vector<std::pair<std::string, std::string>> items;  ///< Keys are in lower case.
};

std::uint32_t little_endian(std::string_view bytes) {
  std::array<char, 4> word{};
  bytes.copy(word.data(), word.size());
  return std::bit_cast<std::uint32_t>(word);
}

/// A compressed body is "::" and then, in base64, a checksum and a zlib stream.
std::string plain_body(const Block& block) {
  if (!trim(block.body).starts_with("::")) return block.body;
  const std::string bytes = from_base64(block.body, BitOrder::lowest_first);
  const std::string_view packed = std::string_view(bytes).substr(std::min<std::size_t>(4, bytes.size()));
  if (little_endian(bytes) != checksum_of(packed))
    throw InputError("its compressed parameters are damaged: they fail their checksum");
  return choose_block(decode_text(inflated(packed, limits::text_bytes)), "").body;
}

std::vector<Section> read_sections(const Block& block) {
  const std::string body = plain_body(block);
  std::vector<Section> sections(1);
  bool in_string = false;
  for (const std::string_view word : words(body)) {
    const bool continues_string = std::exchange(in_string, in_string != (std::ranges::count(word, '"') % 2 == 1));
    const std::size_t equals = word.find('=');
    auto& items = sections.back().items;
    if (continues_string) {
      if (!items.empty()) items.back().second += " " + replaced(word, "\"", "");
    } else if (equals != std::string_view::npos) {
      items.emplace_back(lowercase(word.substr(0, equals)), replaced(word.substr(equals + 1), "\"", ""));
    } else if (word.ends_with(':')) {
      sections.push_back({lowercase(word.substr(0, word.size() - 1)), {}});
    }
  }
  return sections;
}

/// Of the first section of that name, which is the top layer's.
Keys keys_of(const std::vector<Section>& sections, std::string_view name) {
  Keys keys;
  const auto section = std::ranges::find(sections, name, &Section::name);
  if (section == sections.end()) return keys;
  for (const auto& [key, value] : section->items) keys.add(key, value);
  return keys;
}

Point point_of(const Keys& keys, std::string_view key, std::string_view otherwise) {
  const std::vector<std::string_view> parts = split(keys.has(key) ? keys.text(key) : otherwise, '/');
  if (parts.size() > 2) throw InputError(fmt::format("{} must be like -0.5/0", key));
  return {parse_number(parts[0], key), parts.size() == 2 ? parse_number(parts[1], key) : Decimal()};
}

/// The pairs of an index and a `what` in the first section of that name.
std::vector<std::pair<std::int64_t, std::int64_t>> indexed(const std::vector<Section>& sections, std::string_view name,
                                                           const char* what) {
  std::vector<std::pair<std::int64_t, std::int64_t>> pairs;
  const auto section = std::ranges::find(sections, name, &Section::name);
  if (section == sections.end()) return pairs;
  std::optional<std::int64_t> index;
  for (const auto& [key, value] : section->items) {
    if (key == "index") index = parse_whole(value, "index");
    if (key != what) continue;
    if (!index) throw InputError(fmt::format("{} comes before its index", what));
    pairs.emplace_back(*index, parse_whole(value, what));
    index.reset();
  }
  return pairs;
}

/// It has no stops if there is no gradient.
Palette gradient_of(const std::vector<Section>& sections, const std::string& name, std::vector<std::string>& warnings) {
  const auto colours = indexed(sections, "gradient", "color");
  if (lowercase(keys_of(sections, "gradient").text("smooth")) == "yes")
    warnings.emplace_back("its smooth curve cannot be reproduced; the stops are blended evenly");
  // Some editors use a longer cycle.
  const std::int64_t cycle = std::ranges::any_of(colours, [](const auto& key) { return key.first > 400; }) ? 512 : 400;
  const auto position_of = [cycle](std::int64_t index) {
    return static_cast<double>((index % cycle + cycle) % cycle) / static_cast<double>(cycle);
  };
  const auto byte = [](std::int64_t bits) { return static_cast<std::uint8_t>(bits); };
  Palette palette{name, {}};
  Palette opacities;
  for (const auto& [index, bits] : colours)
    palette.stops.push_back({position_of(index), {byte(bits), byte(bits >> 8), byte(bits >> 16)}});
  for (const auto& [index, level] : indexed(sections, "opacity", "opacity"))
    opacities.stops.push_back({position_of(index), {}, byte(std::clamp<std::int64_t>(level, 0, 255))});
  for (Palette* const each : {&palette, &opacities}) std::ranges::stable_sort(each->stops, {}, &Stop::position);
  if (palette.stops.empty() || opacities.is_opaque()) return palette;

  // Colour and opacity have stops of their own there, and share them here.
  Palette both = palette;
  for (Stop& stop : both.stops) stop.opacity = to_stop(0, opacities.at(stop.position)).opacity;
  for (const Stop& stop : opacities.stops) {
    if (std::ranges::find(palette.stops, stop.position, &Stop::position) == palette.stops.end())
      both.stops.push_back({stop.position, to_colour(palette.at(stop.position)), stop.opacity});
  }
  std::ranges::stable_sort(both.stops, {}, &Stop::position);
  return both;
}

/// A formula's own parameter, or the type's usual one.
Point parameter_of(const Keys& formula, const FormulaType& type, std::string_view key,
                   std::string_view otherwise = "") {
  const std::string_view usual = usual_value(type.usual, key);
  if (!formula.has(key) && usual.empty() && otherwise.empty())
    throw InputError(fmt::format("its formula has no {}", key));
  return point_of(formula, key, usual.empty() ? otherwise : usual);
}

Document with_formula(const Keys& formula, const Scene& base) {
  if (!formula.has("entry")) throw InputError("it names no formula");
  const bool is_standard = !formula.has("filename") || lowercase(formula.text("filename")) == "standard.ufm";
  const FormulaType* const type = is_standard ? find_type(Peer::ultra_fractal, formula.text("entry")) : nullptr;
  if (type == nullptr)
    refuse(fmt::format("the formula {} of {}", in_quotes(formula.text("entry")), in_quotes(formula.text("filename"))));
  const bool is_julia = type->is_julia_name(formula.text("entry"));
  FormulaSpec spec{
      filled(type->text, [&](std::string_view key) { return number_text(parameter_of(formula, *type, key)); }),
      is_julia ? "0" : number_text(parameter_of(formula, *type, "p_start", "0"))};
  const std::string_view converge = usual_value(type->usual, "converge");
  const double square = parameter_of(formula, *type, "p_bailout", converge.empty() ? "4" : converge).re.to_double();
  spec.has_bailout = converge.empty();
  spec.converge = spec.has_bailout ? 0 : std::sqrt(square);
  Document document{fresh_scene(base, is_julia ? SetKind::julia : SetKind::mandelbrot, Formula(spec))};
  if (is_julia) document.scene.c = parameter_of(formula, *type, "p_seed");
  if (spec.has_bailout) import_bailout(document, std::sqrt(square));
  return document;
}

View view_of(const Keys& fractal, const Keys& mapping) {
  if (mapping.real("stretch", 1) != 1 || mapping.real("skew", 0) != 0) refuse("a stretched or skewed view");
  const double shape = fractal.real("height", 3) / fractal.real("width", 4);
  if (!(shape > 0 && std::isfinite(shape))) throw InputError("the width and height must be positive");
  // Magnification 1 fits a box of 4 by 3 into the picture.
  const Wide<double> magnification = mapping.has("magn") ? mapping.decimal("magn").to_wide() : wide(1);
  return {.centre = point_of(mapping, "center", "0"),
          .zoom = Decimal::significant(magnification * wide(4 / std::max(3.0, 4 * shape)), 15),
          .rotate = 0 - mapping.real("angle", 0)};
}

Document read_ugr(std::string_view text, const OpenContext& context) {
  const Block block = choose_block(text, context.entry);
  std::vector<std::string> warnings;
  Document document = context.with_palette(gradient_of(read_sections(block), block.name, warnings));
  if (document.scene.look.palette.stops.empty())
    throw InputError(fmt::format("the entry {} has no colours", in_quotes(block.name)));
  document.warnings = warnings;
  // That is what shows through there.
  if (!document.scene.look.palette.is_opaque()) document.scene.look.outside = {};
  return document;
}

bool is_ultra_fractal(const Lines& lines) {
  if (lines.holds({"{"})) return lines.holds({"fractal:", "mapping:"}) || lines.starts({"::"});
  return lines.starts({"mapping:"}) && lines.holds({"center="});
}

Document read_ultra_fractal(std::string_view text, const OpenContext& context) {
  if (context.purpose == OpenContext::Purpose::palette) return read_ugr(text, context);
  const Block block = choose_block(text, context.entry);
  const std::vector<Section> sections = read_sections(block);
  const Keys formula = keys_of(sections, "formula");
  const auto first_formula = std::ranges::find(sections, "formula", &Section::name);
  if (std::ranges::find(sections, "transform", &Section::name) < first_formula) refuse("a transformed plane");
  Document document = with_formula(formula, context.base);
  document.name = block.name;
  Scene& scene = document.scene;
  scene.view = view_of(keys_of(sections, "fractal"), keys_of(sections, "mapping"));
  scene.iterations = formula.has("maxiter") ? parse_iterations(formula.text("maxiter")) : std::nullopt;
  if (const auto layers = std::ranges::count(sections, "formula", &Section::name); layers > 1)
    document.warnings.push_back(fmt::format("only the first of its {} layers is shown", layers));
  if (Palette palette = gradient_of(sections, block.name, document.warnings); !palette.stops.empty()) {
    if (!palette.is_opaque()) scene.look.outside = {};
    scene.look.palette = std::move(palette);
    document.warnings.emplace_back("the palette is kept, but not Ultra Fractal's colouring");
  }
  return document;
}

}  // namespace

constexpr FileFormat ultra_fractal_format{"Ultra Fractal parameters", ".upr .ufr", is_ultra_fractal,
                                          read_ultra_fractal};
constexpr FileFormat ugr_format{"", ".ugr .gradient",
                                [](const Lines& lines) { return lines.holds({"{"}) && lines.holds({"gradient:"}); },
                                read_ugr};

std::string read_ufr_text(std::istream& stream) {
  // The header ends with the offset and the length of the text. Cached pixels, of any size, follow that.
  std::string header(24, '\0');
  stream.read(header.data(), std::ssize(header));
  std::string text(std::min<std::size_t>(little_endian(header.substr(20)), limits::text_bytes + 1), '\0');
  if (!stream.seekg(little_endian(header.substr(16))).read(text.data(), std::ssize(text)))
    throw InputError("the .ufr is cut short");
  return text;
}

}  // namespace escapade
