// Feeds every reader. The first byte picks the file's extension, and the rest is the file.
#include <array>
#include <cstdlib>

#include "render/io/library.h"
#include "render/io/open.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace escapade;
  constexpr std::array names{"a",     "a.escapade", "a.palette", "a.kfr", "a.kfp", "a.f3.toml", "a.xpf", "a.par",
                             "a.map", "a.ugr",      "a.ggr",     "a.upr", "a.fct", "a.fdn",     "a.gpl"};
  if (size == 0) return 0;
  Scene scene;
  try {
    scene = open_bytes({reinterpret_cast<const char*>(data) + 1, size - 1}, names[data[0] % names.size()],
                       {default_scene(), {4, 3}, "#1"})
                .scene;
  } catch (const InputError&) {
    return 0;
  }
  // Whatever opens must be drawable, and must survive being saved.
  if (!std::isfinite(scene.look.palette.at(0.3).red) || read_scene(write_scene(scene)).scene.view != scene.view)
    std::abort();
  return 0;
}
