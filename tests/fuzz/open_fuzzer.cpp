// Feeds every reader. The first byte picks the file's extension, and the rest is the file.
#include <array>
#include <cstdlib>

#include "render/io/native/film_file.h"
#include "render/io/native/library.h"
#include "render/io/native/scene_keys.h"
#include "render/io/open.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

/// In place of a file's name.
constexpr const char* formula_text = "--formula";

std::vector<Scene> scenes_in(std::string_view bytes, const char* name) {
  if (std::string_view(name) == formula_text)
    return {with_keys({default_scene()}, {{"formula", {{std::string(bytes)}, name}}}).scene};
  if (!is_film_file(name)) return {open_bytes(bytes, name, {default_scene(), {4, 3}, "#1"}).scene};
  std::vector<Scene> scenes;
  for (const Key& key : read_film(decode_text(bytes))) scenes.push_back(key.scene);
  return scenes;
}

}  // namespace
}  // namespace escapade

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace escapade;
  constexpr std::array names{"a",     "a.escapade", "a.palette", "a.kfr", "a.kfp",     "a.f3.toml", "a.xpf",
                             "a.par", "a.map",      "a.ugr",     "a.ggr", "a.upr",     "a.fct",     "a.fdn",
                             "a.gpl", "a.film",     "a.look",    "a.frm", formula_text};
  if (size == 0) return 0;
  std::vector<Scene> scenes;
  try {
    scenes = scenes_in({reinterpret_cast<const char*>(data) + 1, size - 1}, names[data[0] % names.size()]);
  } catch (const InputError&) {
    return 0;
  }
  // Whatever opens must be drawable, and must survive being saved.
  for (Scene& scene : scenes) {
    if (!std::isfinite(scene.look.palette.at(0.3).red) || read_scene(write_scene(scene)).scene.view != scene.view)
      std::abort();
  }
  return 0;
}
