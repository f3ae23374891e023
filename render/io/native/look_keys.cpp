// The keys of a look, and the shorthands for a look of one layer.
#include <fmt/format.h>

#include "render/io/images/look_image.h"
#include "render/io/native/key_makers.h"
#include "render/io/native/layer_text.h"
#include "render/io/text/base64.h"
#include "render/io/text/text.h"
#include "render/scene/look/numbers.h"

namespace escapade {
namespace {

/// Lines of an array, or the parts of a flag between semicolons.
template <class Item, class Part>
SceneKey list_key(About about, Part part, Item (*parse)(std::string_view)) {
  const auto read = [part, parse](Document& document, const KeyValue& value) {
    std::vector<Item>& items = part(document);
    items.clear();
    for (const std::string& entry : value.items) {
      for (const std::string_view text : split(entry, ';')) try {
          if (!trim(text).empty()) items.push_back(parse(text));
        } catch (const InputError& error) {
          throw InputError(fmt::format("{}, number {}: {}", value.label, items.size() + 1, error.what()));
        }
    }
  };
  const auto write = [part](const Document& document) {
    std::string text;
    for (const Item& item : part(document)) text += fmt::format("\n  \"{}\",", text_of(item));
    return text.empty() ? "[]" : fmt::format("[{}\n]", text);
  };
  return {about.name, about.value_name, about.help, read, write};
}

SceneKey image_key() {
  return {"image", "FILE|none", "A PNG or JPEG for textures and image traps, which is stored in the scene",
          [](Document& document, const KeyValue& value) {
            const std::string& text = value.text();
            document.scene.look.image = lowercase(text) == "none" ? LookImage{} : decode_look_image(from_base64(text));
          },
          [](const Document& document) {
            const LookImage& image = document.scene.look.image;
            return fmt::format("\"{}\"", image.decoded ? to_base64(image.decoded->file) : "none");
          }};
}

Layer& bottom_layer(Look& look) {
  if (look.layers.empty()) look.layers.push_back({.source = Source::none});
  return look.layers[0];
}

/// The stack becomes one layer, which keeps the settings that the shorthands have given it.
void set_driver(Look& look, Source source) {
  const Layer old = bottom_layer(look);
  Layer& layer = look.layers[0] = Layer::of(source);
  look.layers.resize(1);
  if (old.frequency % 2 == 0 && old.frequency <= most_stripe_frequency) layer.frequency = old.frequency;
  layer.range = old.range;
  layer.shape = old.shape;
  layer.cycle_scale = old.cycle_scale;
  layer.cycle_length = old.cycle_length;
  layer.cycle_start = old.cycle_start;
}

enum class Shading : std::uint8_t { none, relief, filaments, both };

void set_shading(Look& look, Shading shading) {
  look.has_relief = shading == Shading::relief || shading == Shading::both;
  look.has_lines = shading == Shading::filaments || shading == Shading::both;
  bottom_layer(look).range = look.has_lines    ? CountRange::bright
                             : look.has_relief ? CountRange::raised
                                               : CountRange::whole;
}

Layer shaded_interior() { return {.source = Source::attraction, .opacity = 0.3}; }

/// Only what the shorthands can say is left of the look that was there.
void read_colouring(Look& look, const KeyValue& value) {
  static constexpr std::array names{"smooth",  "histogram", "distance", "relief",
                                    "stripes", "trap",      "bands",    "two-tone"};
  constexpr std::array sources{Source::count,   Source::histogram, Source::count, Source::count,
                               Source::stripes, Source::trap,      Source::bands, Source::none};
  const std::size_t index = index_of_name(names, value.text(), value.label);
  const std::string_view name = names[index];
  if (look.inside_layers != std::vector{shaded_interior()}) look.inside_layers.clear();
  const Lamp lamp = look.lamps.empty() ? Lamp{} : look.lamps[0];
  look = {.palette = look.palette,
          .density = look.density,
          .offset = look.offset,
          .inside = look.inside,
          .outside = look.outside,
          .levels = look.levels,
          .layers = look.layers,
          .inside_layers = look.inside_layers,
          .lamps = {{lamp.angle, lamp.height}},
          .relief_strength = look.relief_strength,
          .line_width = look.line_width};
  set_driver(look, sources[index]);
  set_shading(look, name == "distance" ? Shading::filaments : name == "relief" ? Shading::relief : Shading::none);
}

void read_driver(Look& look, const KeyValue& value) {
  static constexpr std::array names{"count", "cycle", "histogram", "stripes", "trap", "distance", "bands", "two-tone"};
  constexpr std::array sources{Source::count, Source::cycle,    Source::histogram, Source::stripes,
                               Source::trap,  Source::distance, Source::bands,     Source::none};
  set_driver(look, sources[index_of_name(names, value.text(), value.label)]);
}

Lamp& first_lamp(Look& look) { return look.lamps.empty() ? look.lamps.emplace_back() : look.lamps[0]; }

SceneKey shorthand(About about, void (*set)(Look&, const KeyValue&)) {
  return {.name = about.name,
          .value_name = about.value_name,
          .help = about.help,
          .read = [set](Document& document, const KeyValue& value) { set(document.scene.look, value); },
          .write = [](const Document&) { return ""; },
          .use = KeyUse::shorthand};
}

std::vector<SceneKey> shorthands() {
  using Value = const KeyValue&;
  return {
      // It lies beneath the palette, so `with_keys` sets it.
      shorthand({"look", "NAME|FILE", "A built-in look, or that of a file; 'escapade list looks' names them"},
                [](Look&, Value) {}),
      shorthand(
          {"colouring", "NAME", "A plain look: smooth, histogram, distance, relief, stripes, trap, bands or two-tone"},
          read_colouring),
      shorthand({"driver", "NAME", "One layer, of count, cycle, histogram, stripes, trap, distance, bands or two-tone"},
                read_driver),
      shorthand({"shading", "NAME", "Lamps and lines at once: none, relief, filaments or both"},
                [](Look& look, Value value) {
                  set_shading(look, parse_name<Shading>(std::array{"none", "relief", "filaments", "both"}, value.text(),
                                                        value.label));
                }),
      shorthand({"interior", "flat|cycle", "No layer inside the set, or one of the attraction"},
                [](Look& look, Value value) {
                  look.inside_layers.assign(index_of_name(std::array{"flat", "cycle"}, value.text(), value.label),
                                            shaded_interior());
                }),
      shorthand({"trap", "SHAPE", "Of the bottom layer's trap: cross, point, ring, line, square or lattice"},
                [](Look& look, Value value) {
                  bottom_layer(look).shape = parse_name<TrapShape>(trap_names, value.text(), value.label);
                }),
      shorthand({"stripe_frequency", "N", "Of the bottom layer's stripes: even, from 2 to 12"},
                [](Look& look, Value value) {
                  bottom_layer(look).frequency =
                      static_cast<int>(parse_whole(value.text(), value.label, {2, most_stripe_frequency}));
                }),
      shorthand({"cycle_scale", "NAME", "Of the count in its cycle: linear, root, log, cube-root or fourth-root"},
                [](Look& look, Value value) {
                  bottom_layer(look).cycle_scale = parse_name<CycleScale>(cycle_scale_names, value.text(), value.label);
                }),
      shorthand({"cycle_length", "L", "The counts for one turn of its cycle"},
                [](Look& look, Value value) {
                  read_value(value, bottom_layer(look).cycle_length);
                  require_within(bottom_layer(look).cycle_length, limits::least_cycle_length, limits::most_cycle_length,
                                 value.label);
                }),
      shorthand({"cycle_start", "N", "The count at which its cycle starts"},
                [](Look& look, Value value) {
                  bottom_layer(look).cycle_start = parse_whole(value.text(), value.label, {0, limits::iterations});
                }),
      shorthand({"light_angle", "DEGREES", "Where the first lamp stands, anticlockwise from the right"},
                [](Look& look, Value value) {
                  read_value(value, first_lamp(look).angle);
                  require_within(first_lamp(look).angle, -360, 360, value.label);
                }),
      shorthand({"light_height", "DEGREES", "How high it stands"}, [](Look& look, Value value) {
        read_value(value, first_lamp(look).height);
        require_within(first_lamp(look).height, 0, 90, value.label);
      })};
}

}  // namespace

std::vector<SceneKey> look_keys() {
  std::vector<SceneKey> keys{
      {"palette", "NAME|FILE", "A built-in palette, or a palette file",
       [](Document& document, const KeyValue& value) { document.scene.look.palette.name = value.text(); },
       [](const Document& document) {
         const Palette& palette = document.scene.look.palette;
         return palette.stops.empty() ? "" : toml_string(palette.name);
       }},
      list_key({"layers", "LIST", "Outside the set, from the bottom up: 'count; stripes blend=overlay opacity=0.5'"},
               ESCAPADE_PART(scene.look.layers), parse_layer),
      list_key({"inside_layers", "LIST", "The same inside the set"}, ESCAPADE_PART(scene.look.inside_layers),
               parse_layer),
      plain_key({"inside", "#RRGGBB", "The colour of the set, and of lines"}, ESCAPADE_PART(scene.look.inside)),
      plain_key({"outside", "#RRGGBB", "The colour beneath the layers outside it"}, ESCAPADE_PART(scene.look.outside)),
      plain_key({"relief", nullptr, "Light the slopes round the set with the lamps"},
                ESCAPADE_PART(scene.look.has_relief)),
      list_key({"lamps", "LIST", "Up to four: 'angle=135 height=40; angle=-30 colour=#4060ff'"},
               ESCAPADE_PART(scene.look.lamps), parse_lamp),
      plain_key({"lines", nullptr, "Draw lines along the filaments"}, ESCAPADE_PART(scene.look.has_lines))};
  for (const Number<Look>& number : look_numbers) {
    keys.push_back(plain_key({number.key, "X", number.help}, [member = number.member](auto& document) -> auto& {
      return document.scene.look.*member;
    }));
  }
  keys.push_back(plain_key({"levels", "LIST|auto", "17 rising counts that lock the fit of the palette"},
                           ESCAPADE_PART(scene.look.levels)));
  keys.push_back(plain_key({"stops", "LIST", "A palette as positions and colours: '0 #000000 0.5 #ffffff'"},
                           ESCAPADE_PART(scene.look.palette.stops)));
  keys.push_back(image_key());
  // They come last, so as to act on the layers and lamps that are given with them.
  std::ranges::copy(shorthands(), std::back_inserter(keys));
  return keys;
}

}  // namespace escapade
