#include "render/io/native/scene_keys.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/native/library.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/io/text/toml_tree.h"
#include "render/scene/look_numbers.h"

namespace escapade {
namespace {

// Each kind of value has a pair of functions, to read it and to write it.

void read_value(const KeyValue& value, std::string& text) { text = value.text(); }
std::string toml_of(const std::string& text) { return text.empty() ? "" : toml_string(text); }

void read_value(const KeyValue& value, Decimal& number) { number = parse_number(value.text(), value.label); }
std::string toml_of(const Decimal& number) { return fmt::format("\"{}\"", number.text()); }

void read_value(const KeyValue& value, double& number) { number = parse_real(value.text(), value.label); }
std::string toml_of(double number) { return toml_real(number); }

void read_value(const KeyValue& value, bool& is_on) { is_on = parse_switch(value.text(), value.label); }
std::string toml_of(bool is_on) { return is_on ? "true" : "false"; }

void read_value(const KeyValue& value, Colour& colour) { colour = parse_colour(value.text(), value.label); }
std::string toml_of(Colour colour) { return toml_string(colour_text(colour)); }

void read_value(const KeyValue& value, std::optional<Levels>& levels) {
  const std::vector<std::string> list = value.list();
  levels.reset();
  if (list.size() == 1 && lowercase(list[0]) == "auto") return;
  if (list.size() != level_count)
    throw InputError(fmt::format("{} must be {} numbers, not {}", value.label, level_count, list.size()));
  std::ranges::transform(list, levels.emplace().begin(),
                         [&value](const std::string& item) { return parse_real(item, value.label); });
}

std::string toml_of(const std::optional<Levels>& levels) {
  if (!levels) return "\"auto\"";
  std::vector<std::string> list(level_count);
  std::ranges::transform(*levels, list.begin(), toml_real);
  return fmt::format("[{}]", fmt::join(list, ", "));
}

void read_value(const KeyValue& value, std::vector<Stop>& stops) {
  const std::vector<std::string> list = value.list();
  if (list.size() % 2 != 0) throw InputError(fmt::format("each of {} must be a position and a colour", value.label));
  require_within(0.5 * static_cast<double>(list.size()), 1, most_stops, "the number of stops");
  stops.clear();
  for (std::size_t i = 0; i < list.size(); i += 2)
    stops.push_back({parse_real(list[i], "a stop's position"), parse_colour(list[i + 1], "a stop's colour")});
  std::ranges::stable_sort(stops, {}, &Stop::position);
}

std::string toml_of(const std::vector<Stop>& stops) {
  std::string text;
  for (std::size_t i = 0; i < stops.size(); ++i) {
    text += fmt::format("{}[{}, \"{}\"],", i % 4 == 0 ? "\n  " : " ", toml_real(stops[i].position),
                        colour_text(stops[i].colour));
  }
  return text.empty() ? "" : "[" + text + "\n]";
}

void read_value(const KeyValue& value, Point& point) { point = parse_complex(value.text(), value.label); }
std::string toml_of(const Point& point) { return toml_string(complex_text(point, &Decimal::text)); }

void read_value(const KeyValue& value, std::optional<std::int64_t>& number) {
  number = parse_whole(value.text(), value.label);
}
std::string toml_of(std::optional<std::int64_t> number) { return number ? std::to_string(*number) : ""; }

void read_value(const KeyValue& value, std::optional<int>& step) {
  step.reset();
  if (lowercase(value.text()) != "all")
    step = static_cast<int>(parse_whole(value.text(), value.label, {0, most_orbit_steps}));
}
std::string toml_of(std::optional<int> step) { return step ? std::to_string(*step) : "\"all\""; }

void read_value(const KeyValue& value, std::optional<View>& view) {
  const std::vector<std::string> list = value.list();
  if (list.size() != 3 && list.size() != 7)
    throw InputError(
        fmt::format("{} must be re, im and zoom, and then either all or none of rotate, mirror, stretch and its angle",
                    value.label));
  const auto number = [&](std::size_t index) { return parse_number(list[index], value.label); };
  View read{{number(0), number(1)}, number(2)};
  if (list.size() == 7) {
    read.rotate = parse_real(list[3], value.label);
    read.mirror = parse_switch(list[4], value.label);
    read.stretch = {parse_real(list[5], value.label), parse_real(list[6], value.label)};
  }
  validate(Scene{.view = read});
  view = read;
}
std::string toml_of(const std::optional<View>& view) {
  if (!view) return "";
  return fmt::format("[{}, {}, {}, {}, {}, {}, {}]", toml_of(view->centre.re), toml_of(view->centre.im),
                     toml_of(view->zoom), toml_of(view->rotate), toml_of(view->mirror), toml_of(view->stretch.octaves),
                     toml_of(view->stretch.angle));
}

struct About {
  const char* name;
  const char* value_name;
  const char* help;
};

/// `part` gives a reference to the key's member of a Document.
template <class Part>
SceneKey plain_key(About about, Part part) {
  return {about.name, about.value_name, about.help,
          [part](Document& document, const KeyValue& value) { read_value(value, part(document)); },
          [part](const Document& document) { return toml_of(part(document)); }};
}

template <class Part>
SceneKey whole_key(About about, WholeRange range, Part part) {
  return {about.name, about.value_name, about.help,
          [part, range](Document& document, const KeyValue& value) {
            auto& number = part(document);
            number =
                static_cast<std::remove_reference_t<decltype(number)>>(parse_whole(value.text(), value.label, range));
          },
          [part](const Document& document) { return std::to_string(part(document)); }};
}

template <class Part>
SceneKey named_key(About about, std::span<const char* const> names, Part part) {
  return {about.name, about.value_name, about.help,
          [part, names](Document& document, const KeyValue& value) {
            auto& choice = part(document);
            choice = parse_name<std::remove_reference_t<decltype(choice)>>(names, value.text(), value.label);
          },
          [part, names](const Document& document) { return toml_string(name_of(names, part(document))); }};
}

// NOLINTBEGIN(*-macro-usage, *-macro-parentheses): a pointer to a member cannot reach into members of members.
#define PART(path) [](auto& document) -> auto& { return document.path; }
// NOLINTEND(*-macro-usage, *-macro-parentheses)

std::vector<SceneKey> place_keys() {
  return {
      plain_key({"name", "TEXT", "What the scene is called"}, PART(name)),
      plain_key({"credit", "TEXT", "Who found it"}, PART(credit)),
      named_key({"set", "julia|mandelbrot", "Which set to show"}, set_names, PART(scene.set)),
      {"formula", "NAME", "Such as burning-ship; 'escapade list formulas' names them all",
       [](Document& document, const KeyValue& value) {
         Formula& formula = document.scene.formula;
         formula = {formula.degree(), parse_formula_name(value.text(), value.label)};
       },
       [](const Document& document) {
         const NamedFormula* const name = named(document.scene.formula);
         return name != nullptr ? toml_string(name->id) : "";
       }},
      {"folds", "LETTERS", "Instead of a name: x and y fold before the power, X and Y after it, and r and i flip",
       [](Document& document, const KeyValue& value) {
         Formula& formula = document.scene.formula;
         formula = {formula.degree(), parse_folds(value.text(), value.label)};
       },
       [](const Document& document) {
         return named(document.scene.formula) == nullptr ? toml_string(letters_of(document.scene.formula)) : "";
       }},
      {"power", "N", "From 2 to 16",
       [](Document& document, const KeyValue& value) {
         Formula& formula = document.scene.formula;
         formula = {static_cast<int>(parse_whole(value.text(), value.label, {2, Formula::most_power})),
                    formula.folds()};
       },
       [](const Document& document) { return std::to_string(document.scene.formula.degree()); }},
      plain_key({"re", "X", "Real part of the centre, of any length"}, PART(scene.view.centre.re)),
      plain_key({"im", "Y", "Imaginary part of the centre"}, PART(scene.view.centre.im)),
      plain_key({"zoom", "Z", "The view is 4 / Z high"}, PART(scene.view.zoom)),
      plain_key({"rotate", "DEGREES", "Turn the picture clockwise"}, PART(scene.view.rotate)),
      plain_key({"mirror", nullptr, "Let the imaginary axis grow downwards; --mirror=false undoes that"},
                PART(scene.view.mirror)),
      plain_key({"stretch", "OCTAVES|auto", "Stretch the view by 2^OCTAVES along an axis; auto takes out the skew"},
                PART(scene.view.stretch.octaves)),
      plain_key({"stretch_angle", "DEGREES", "The direction of that axis in the plane"},
                PART(scene.view.stretch.angle)),
      plain_key({"c_re", "X", "Real part of the Julia constant"}, PART(scene.c.re)),
      plain_key({"c_im", "Y", "Imaginary part of the Julia constant"}, PART(scene.c.im)),
      {"iterations", "N|auto", "Iteration limit",
       [](Document& document, const KeyValue& value) { document.scene.iterations = parse_iterations(value.text()); },
       [](const Document& document) {
         return document.scene.iterations ? std::to_string(*document.scene.iterations) : "\"auto\"";
       }},
      plain_key({"bailout", "RADIUS", "Escape radius"}, PART(scene.bailout)),
      plain_key({"preperiod", "N", "Of the Misiurewicz point at the centre; it only describes the scene"},
                PART(preperiod)),
      plain_key({"period", "N", "Of that point, or of the minibrot in view; it only describes the scene"},
                PART(period))};
}

/// A palette may change the driver, and `colouring` stands for a driver and a shading, so those two come first.
std::vector<SceneKey> look_keys() {
  return {{"palette", "NAME|FILE", "A built-in palette, or a palette file",
           [](Document& document, const KeyValue& value) { document.scene.look.palette.name = value.text(); },
           [](const Document& document) {
             const Palette& palette = document.scene.look.palette;
             return palette.stops.empty() ? "" : toml_string(palette.name);
           }},
          {"colouring", "NAME", "A ready-made driver and shading; 'escapade list looks' names them",
           [](Document& document, const KeyValue& value) {
             set_colouring(document.scene.look, parse_colouring(value.text(), value.label));
           },
           [](const Document&) { return ""; }},
          named_key({"driver", "NAME",
                     "What drives the palette: count, cycle, histogram, stripes, trap, distance, bands or two-tone"},
                    driver_names, PART(scene.look.driver)),
          named_key({"shading", "NAME", "What is laid over it: none, relief, filaments or both"}, shading_names,
                    PART(scene.look.shading)),
          named_key({"interior", "flat|cycle", "How the inside of the set is shaded"}, interior_names,
                    PART(scene.look.interior)),
          named_key({"trap", "cross|point|ring", "An orbit trap of this shape"}, trap_names, PART(scene.look.trap)),
          whole_key({"stripe_frequency", "N", "Stripes, with an even frequency from 2 to 12"},
                    {2, most_stripe_frequency}, PART(scene.look.stripe_frequency)),
          named_key({"cycle_scale", "NAME", "Of the count in a cycle: linear, root, log, cube-root or fourth-root"},
                    cycle_scale_names, PART(scene.look.cycle_scale)),
          whole_key({"cycle_start", "N", "The count at which a cycle starts"}, {0, limits::iterations},
                    PART(scene.look.cycle_start))};
}

std::vector<SceneKey> colour_keys() {
  return {
      plain_key({"inside", "#RRGGBB", "The colour of the set"}, PART(scene.look.inside)),
      plain_key({"outside", "#RRGGBB", "The other colour of two-tone"}, PART(scene.look.outside)),
      plain_key({"levels", "LIST|auto", "17 rising counts that lock the fit of the palette"}, PART(scene.look.levels)),
      plain_key({"stops", "LIST", "A palette as positions and colours: '0 #000000 0.5 #ffffff'"},
                PART(scene.look.palette.stops))};
}

Lesson& lesson_of(Document& document) { return document.lesson ? *document.lesson : document.lesson.emplace(); }
const Lesson& lesson_of(const Document& document) {
  return *document.lesson;
}  // NOLINT(*-unchecked-optional-access): see below.

/// A scene without a lesson is written without these.
std::vector<SceneKey> lesson_keys() {
  static constexpr std::array pane_names{"one", "both"};
  static constexpr std::array orbit_names{"none", "cursor", "julia-point", "mandelbrot-point", "c"};
  const auto in_lesson = [](auto member) {
    return [member](auto& document) -> auto& { return lesson_of(document).*member; };
  };
  const auto overlay = [](auto member) {
    return [member](auto& document) -> auto& { return lesson_of(document).overlays.*member; };
  };
  std::vector<SceneKey> keys{
      named_key({"panes", "one|both", "Show both sets side by side"}, pane_names, in_lesson(&Lesson::panes)),
      plain_key({"other_view", "'RE IM ZOOM'", "The view of the other set"}, in_lesson(&Lesson::other_view)),
      plain_key({"grid", nullptr, "Draw axes and a grid"}, overlay(&Overlays::has_grid)),
      plain_key({"periods", nullptr, "Label the bulbs with their periods"}, overlay(&Overlays::has_periods)),
      named_key({"orbit", "OF", "Draw the orbit of: none, cursor, julia-point, mandelbrot-point or c"}, orbit_names,
                overlay(&Overlays::orbit)),
      plain_key({"orbit_point", "X+Yi", "That point"}, overlay(&Overlays::pinned)),
      plain_key({"orbit_step", "N|all", "The last step of the orbit that is drawn"}, overlay(&Overlays::last_step)),
      plain_key({"caption", "TEXT", "Shown over the picture in the window"}, overlay(&Overlays::caption))};
  for (SceneKey& key : keys)
    key.write = [write = key.write](const Document& document) { return document.lesson ? write(document) : ""; };
  return keys;
}

#undef PART

bool has_any(const KeyValues& values, std::initializer_list<const char*> names) {
  return std::ranges::any_of(names, [&values](const char* name) { return values.contains(name); });
}

/// With no `set`, a c means its Julia set, and a centre alone is a place in the Mandelbrot set.
SetKind implied_set(const Document& beneath, const KeyValues& values) {
  if (beneath.origins.set == Origin::input) return beneath.scene.set;
  if (has_any(values, {"c_re", "c_im"})) return SetKind::julia;
  if (has_any(values, {"re", "im"}) && beneath.origins.c != Origin::input) return SetKind::mandelbrot;
  return beneath.scene.set;
}

void read_keys(const KeyValues& values, Document& document) {
  for (const SceneKey& key : scene_keys()) {
    if (const auto found = values.find(key.name); found != values.end()) key.read(document, found->second);
  }
}

/// What nobody has given gives way to what suits another set or formula.
void start_afresh(const Scene& next, const KeyValues& values, Document& document) {
  Scene& scene = document.scene;
  Origins& origins = document.origins;
  const bool has_centre = origins.centre == Origin::input || has_any(values, {"re", "im"});
  const bool has_view = has_centre || origins.zoom == Origin::input || values.contains("zoom");
  const View home = upright_home(next.set, next.formula);
  if (origins.centre == Origin::screen) {
    scene.view = {};
    scene.look.levels.reset();
  }
  const auto take = [](Origin& origin, auto& part, const auto& value) {
    if (origin == Origin::input) return;
    part = value;
    origin = Origin::defaults;
  };
  take(origins.centre, scene.view.centre, home.centre);
  take(origins.zoom, scene.view.zoom, home.zoom);
  take(origins.mirror, scene.view.mirror, home.mirror && !has_view);
  const bool needs_c = !has_centre && origins.c != Origin::input && !has_any(values, {"c_re", "c_im"});
  if (next.formula != scene.formula && needs_c) take(origins.c, scene.c, home_c(next.formula));
  scene.set = next.set;
}

/// The other half of a pair is 0, unless something beneath gave one.
void prepare_pair(bool is_given, Origin& origin, Point& point) {
  if (is_given && std::exchange(origin, Origin::input) == Origin::defaults) point = {};
}

}  // namespace

const std::string& KeyValue::text() const {
  if (items.size() != 1) throw InputError(fmt::format("{} must be one value, not an array", label));
  return items[0];
}

std::vector<std::string> KeyValue::list() const {
  if (items.size() != 1) return items;
  std::string spaced = items[0];
  std::ranges::replace_if(
      spaced, [](char letter) { return std::string_view(",[]\"").find(letter) != std::string_view::npos; }, ' ');
  const std::vector<std::string_view> parts = words(spaced);
  return {parts.begin(), parts.end()};
}

const std::vector<SceneKey>& scene_keys() {
  static const std::vector<SceneKey> all = [] {
    std::vector<SceneKey> keys = place_keys();
    const auto add = [&keys](KeyTopic topic, const std::vector<SceneKey>& more) {
      for (const SceneKey& key : more) keys.emplace_back(key).topic = topic;
    };
    add(KeyTopic::look, look_keys());
    for (const LookNumber& number : look_numbers) {
      const auto part = [member = number.member](auto& document) -> auto& { return document.scene.look.*member; };
      add(KeyTopic::look, {plain_key({number.key, number.value_name, number.help}, part)});
    }
    add(KeyTopic::look, colour_keys());
    add(KeyTopic::lesson, lesson_keys());
    return keys;
  }();
  return all;
}

bool is_scene_key(std::string_view name) {
  return std::ranges::any_of(scene_keys(), [name](const SceneKey& key) { return name == key.name; });
}

Document with_keys(const Document& beneath, const KeyValues& values) {
  if (values.contains("formula") && values.contains("folds"))
    throw InputError(
        fmt::format("{} and {} cannot both be given", values.at("formula").label, values.at("folds").label));
  // A first reading finds the set and the formula, on which the defaults of the other keys depend.
  Document next = beneath;
  next.scene.set = implied_set(beneath, values);
  read_keys(values, next);

  Document document = beneath;
  Scene& scene = document.scene;
  Origins& origins = document.origins;
  if (next.scene.set != scene.set || next.scene.formula != scene.formula) start_afresh(next.scene, values, document);
  prepare_pair(has_any(values, {"re", "im"}), origins.centre, scene.view.centre);
  prepare_pair(has_any(values, {"c_re", "c_im"}), origins.c, scene.c);
  if (values.contains("set")) origins.set = Origin::input;
  if (values.contains("zoom")) origins.zoom = Origin::input;
  if (values.contains("mirror")) origins.mirror = Origin::input;
  if (values.contains("stops")) {
    set_palette(scene.look, {"custom", {}});
  } else if (values.contains("palette")) {
    set_palette(scene.look, named_palette(values.at("palette").text()));
  }
  const std::string palette_name = scene.look.palette.name;
  // These describe a place, and do not go along to another.
  if (next.scene.view.centre != beneath.scene.view.centre || !next.scene.same_iteration(beneath.scene)) {
    document.name = document.credit = "";
    document.period = document.preperiod = std::nullopt;
  }
  read_keys(values, document);
  if (!values.contains("stops")) scene.look.palette.name = palette_name;
  validate(scene);
  return document;
}

}  // namespace escapade
