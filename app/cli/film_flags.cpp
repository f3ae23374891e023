#include "app/cli/film_flags.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/options.h"
#include "render/io/native/film_file.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/navigate/misiurewicz.h"

namespace escapade {
namespace {

void require_flags_fit(const Arguments& arguments, FilmKind kind) {
  const auto only_for = [&](std::initializer_list<const char*> flags, std::initializer_list<FilmKind> kinds) {
    std::vector<const char*> names;
    for (const FilmKind suited : kinds) names.push_back(name_of(film_kind_names, suited));
    for (const char* flag : flags) {
      if (arguments.has(flag) && std::ranges::find(kinds, kind) == kinds.end())
        throw InputError(fmt::format("--{} is for --kind {}", flag, fmt::join(names, " or ")));
    }
  };
  only_for({"radius"}, {FilmKind::circle});
  only_for({"turns"}, {FilmKind::circle, FilmKind::cardioid});
  only_for({"start-zoom", "hold", "spin", "drift"}, {FilmKind::zoom});
  only_for({"speed"}, {FilmKind::zoom, FilmKind::tour, FilmKind::loop});
  only_for({"depth-caption"}, {FilmKind::zoom, FilmKind::tour, FilmKind::keys});
  if (arguments.has("speed") && arguments.has("seconds"))
    throw InputError("--speed and --seconds cannot both be given");
  if (kind != FilmKind::tour && arguments.files.size() > 1) throw InputError("only a tour takes several files");
}

/// Scene flags and --easing apply to each.
Storyboard keys_from(const Arguments& arguments, Size size, Easing easing) {
  Storyboard keys = open_film(arguments.files[0]);
  for (Key& key : keys) {
    key.scene =
        scene_from(arguments, "", {.base = key.scene, .size = size, .origins = Origins::all(Origin::input)}).scene;
    if (arguments.has("easing")) key.easing = easing;
  }
  return keys;
}

SelfSimilarity point_to_loop_at(Document document, Size size, const Watcher& watcher) {
  // A scene that names the point at its centre means that one, even if a simpler one is in view.
  if (document.preperiod) document.scene.view = document.scene.view.zoomed(16);
  return find_misiurewicz(document.scene, size, watcher);
}

}  // namespace

FilmSpec film_spec_from(const Arguments& arguments, Size size, const std::function<Document(std::size_t)>& document_of,
                        const Watcher& watcher) {
  const std::vector<std::string>& files = arguments.files;
  const bool has_keys = files.size() == 1 && is_film_file(files[0]);
  const char* const implied_kind = has_keys ? "keys" : files.size() > 1 ? "tour" : "zoom";
  std::vector<const char*> kinds(film_kind_names.begin(), film_kind_names.end());
  kinds.push_back("strips");
  FilmSpec spec{.kind = parse_name<FilmKind>(kinds, arguments.value("kind").value_or(implied_kind), "--kind"),
                .size = size,
                .samples = samples_from(arguments).value_or(FilmSpec().samples)};
  require_flags_fit(arguments, spec.kind);
  const bool loops = spec.kind == FilmKind::circle || spec.kind == FilmKind::cardioid || spec.kind == FilmKind::loop;
  spec.easing =
      parse_name<Easing>(easing_names, arguments.value("easing").value_or(loops ? "linear" : "smooth"), "--easing");
  if (spec.kind == FilmKind::loop && spec.easing != Easing::linear)
    throw InputError("an endless zoom never rests, so its easing is linear");

  if (has_keys && spec.kind == FilmKind::keys) {
    spec.set_keys(keys_from(arguments, size, spec.easing));
  } else if (spec.kind == FilmKind::loop) {
    const Document document = document_of(0);
    spec.scenes = {document.scene};
    spec.similarity = point_to_loop_at(document, size, watcher);
    if (!arguments.has("seconds")) spec.speed = 1;
  } else {
    for (std::size_t i = 0; i < std::max<std::size_t>(1, files.size()); ++i)
      spec.scenes.push_back(document_of(i).scene);
  }

  const auto take = [&arguments](const std::string& flag, auto& value, auto parse) {
    if (const auto text = arguments.value(flag)) value = parse(*text, "--" + flag);
  };
  take("seconds", spec.seconds, parse_real);
  take("speed", spec.speed, parse_real);
  take("fps", spec.frames_per_second, parse_real);
  take("radius", spec.radius, parse_number);
  take("turns", spec.turns, parse_real);
  take("start-zoom", spec.zoom.start, parse_number);
  take("shutter", spec.shutter, parse_real);
  take("hold", spec.zoom.hold, parse_real);
  take("spin", spec.zoom.spin, parse_real);
  take("drift", spec.zoom.drift, parse_real);
  spec.zoom.has_depth_caption = arguments.has("depth-caption");
  return spec;
}

bool wants_strips(const Arguments& arguments) {
  return lowercase(trim(arguments.value("kind").value_or(""))) == "strips";
}

Strips strips_from(const Arguments& arguments, const Scene& scene) {
  for (const char* flag : {"radius", "turns", "seconds", "speed", "hold", "spin", "drift", "depth-caption", "quality",
                           "sound", "fps", "easing", "samples", "shutter"}) {
    if (arguments.has(flag))
      throw InputError(fmt::format("--{} is not for strips; zoomasm sets that as it makes the video", flag));
  }
  if (arguments.files.size() > 1) throw InputError("only a tour takes several files");
  const std::optional<std::string> start = arguments.value("start-zoom");
  return {scene, size_from(arguments).value_or(usual_strip_size),
          start ? std::optional(parse_number(*start, "--start-zoom")) : std::nullopt};
}

Encoding encoding_from(const Arguments& arguments) {
  return {parse_name<VideoQuality>(video_quality_names, arguments.value("quality").value_or("high"), "--quality"),
          path_from(arguments, "sound")};
}

}  // namespace escapade
