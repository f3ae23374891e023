#include "render/io/native/scene_keys.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/native/formula_keys.h"
#include "render/io/native/key_makers.h"
#include "render/io/native/library.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/io/text/toml_tree.h"

namespace escapade {
namespace {

std::vector<SceneKey> place_keys() {
  constexpr int before_formula = 3;
  std::vector<SceneKey> keys{
      plain_key({"name", "TEXT", "What the scene is called"}, ESCAPADE_PART(name)),
      plain_key({"credit", "TEXT", "Who found it"}, ESCAPADE_PART(credit)),
      named_key({"set", "julia|mandelbrot", "Which set to show"}, set_names, ESCAPADE_PART(scene.set)),
      plain_key({"re", "X", "Real part of the centre, of any length"}, ESCAPADE_PART(scene.view.centre.re)),
      plain_key({"im", "Y", "Imaginary part of the centre"}, ESCAPADE_PART(scene.view.centre.im)),
      plain_key({"zoom", "Z", "The view is 4 / Z high"}, ESCAPADE_PART(scene.view.zoom)),
      plain_key({"rotate", "DEGREES", "Turn the picture clockwise"}, ESCAPADE_PART(scene.view.rotate)),
      plain_key({"mirror", nullptr, "Let the imaginary axis grow downwards; --mirror=false undoes that"},
                ESCAPADE_PART(scene.view.mirror)),
      plain_key({"stretch", "OCTAVES|auto", "Stretch the view by 2^OCTAVES along an axis; auto takes out the skew"},
                ESCAPADE_PART(scene.view.stretch.octaves)),
      plain_key({"stretch_angle", "DEGREES", "The direction of that axis in the plane"},
                ESCAPADE_PART(scene.view.stretch.angle)),
      plain_key({"c_re", "X", "Real part of the Julia constant"}, ESCAPADE_PART(scene.c.re)),
      plain_key({"c_im", "Y", "Imaginary part of the Julia constant"}, ESCAPADE_PART(scene.c.im)),
      {"iterations", "N|auto", "Iteration limit",
       [](Document& document, const KeyValue& value) { document.scene.iterations = parse_iterations(value.text()); },
       [](const Document& document) {
         return document.scene.iterations ? std::to_string(*document.scene.iterations) : "\"auto\"";
       }},
      plain_key({"preperiod", "N", "Of the Misiurewicz point at the centre; it only describes the scene"},
                ESCAPADE_PART(preperiod)),
      plain_key({"period", "N", "Of that point, or of the minibrot in view; it only describes the scene"},
                ESCAPADE_PART(period))};
  std::ranges::move(formula_keys(), std::inserter(keys, keys.begin() + before_formula));
  return keys;
}

Lesson& lesson_of(Document& document) { return document.lesson ? *document.lesson : document.lesson.emplace(); }
// NOLINTNEXTLINE(*-unchecked-optional-access): see below.
const Lesson& lesson_of(const Document& document) { return *document.lesson; }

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
  // Finding a typed formula's home takes a moment.
  const bool has_whole_view = has_centre && (origins.zoom == Origin::input || values.contains("zoom"));
  const View home = has_whole_view ? View{} : upright_home(next.set, next.formula);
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
  if (!next.formula.has_steps_of(scene.formula) && needs_c) take(origins.c, scene.c, home_c(next.formula));
  scene.set = next.set;
}

/// The other half of a pair is 0, unless something beneath gave one.
void prepare_pair(bool is_given, Origin& origin, Point& point) {
  if (is_given && std::exchange(origin, Origin::input) == Origin::defaults) point = {};
}

}  // namespace

const std::vector<SceneKey>& scene_keys() {
  static const std::vector<SceneKey> all = [] {
    std::vector<SceneKey> keys = place_keys();
    const auto add = [&keys](KeyTopic topic, const std::vector<SceneKey>& more) {
      for (const SceneKey& key : more) keys.emplace_back(key).topic = topic;
    };
    add(KeyTopic::look, look_keys());
    add(KeyTopic::lesson, lesson_keys());
    return keys;
  }();
  return all;
}

bool is_scene_key(std::string_view name) {
  return std::ranges::any_of(scene_keys(), [name](const SceneKey& key) { return name == key.name; });
}

// NOLINTNEXTLINE(misc-no-recursion): see library.cpp.
Document with_keys(const Document& beneath, const KeyValues& values) {
  // A first reading finds the set and the formula, on which the defaults of the other keys depend.
  Document next = beneath;
  next.scene.set = implied_set(beneath, values);
  read_formula_keys(values, next.scene);
  read_keys(values, next);

  Document document = beneath;
  Scene& scene = document.scene;
  Origins& origins = document.origins;
  if (next.scene.set != scene.set || !next.scene.formula.has_steps_of(scene.formula))
    start_afresh(next.scene, values, document);
  scene.formula = next.scene.formula;
  scene.bailout = next.scene.bailout;
  prepare_pair(has_any(values, {"re", "im"}), origins.centre, scene.view.centre);
  prepare_pair(has_any(values, {"c_re", "c_im"}), origins.c, scene.c);
  if (values.contains("set")) origins.set = Origin::input;
  if (values.contains("zoom")) origins.zoom = Origin::input;
  if (values.contains("mirror")) origins.mirror = Origin::input;
  if (values.contains("look")) put_on(scene.look, named_look(values.at("look").text()));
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
