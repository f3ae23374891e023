// Typed formulas: how soon a new one shows, and deep views of them.
#include <fmt/format.h>

#include "render/scene/formula/library.h"
#include "tests/bench/groups.h"
#include "tests/support/typed_scenes.h"

namespace escapade::bench {
namespace {

/// From the text to the last pixel: choosing the start and the view, writing the loops, and linking them.
void time_first_pictures(Backend& backend, Size size, Report& report) {
  StillRenderer renderer(backend, {});
  const auto draw = [&](const std::string& text) {
    const Stopwatch clock;
    const Scene scene = testing::typed_scene(text, {{"set", "mandelbrot"}, {"iterations", "1000"}});
    const Seconds reading = clock.elapsed();
    renderer.render(scene, {size}, {});
    return std::tuple(reading, clock.elapsed(), scene);
  };
  // The window has drawn the library's small pictures by the time that anything is typed.
  draw("z^2 + c + z^5");
  // The driver keeps what it has compiled on disk, so each run has formulas of its own.
  const std::string nudge = fmt::format(" + {:.0f}e-30", std::fmod(1e6 * steady_time().count(), 1e9));
  for (const LibraryFormula& known : library_formulas) {
    const bool ends_in_name = std::string_view(known.text).starts_with("mandelbrot");
    const auto [reading, total, scene] = draw(known.text + (ends_in_name ? "; z^2 + c" + nudge : nudge));
    report.add(fmt::format("a new formula {}x{}, 1,000 iterations", size.width, size.height), known.id,
               {{"reading_ms", milliseconds(reading)},
                {"first_picture_ms", milliseconds(total)},
                {"pixel_ms", milliseconds(time_render(backend, scene, size, {}, 3).pixels)}});
  }
}

}  // namespace

void run_typed(Backend& backend, Report& report) {
  const Size size = scaled_for(backend, {1920, 1080});
  time_first_pictures(backend, size, report);
  for (const auto& [name, scene] : testing::hard_typed_places()) {
    const StillStats usual = time_render(backend, scene, size, {Family::with_double}, 3);
    report.add(
        fmt::format("typed and deep {}x{}", size.width, size.height), name,
        {{"pixel_ms", milliseconds(usual.pixels)},
         {"reference_ms", milliseconds(usual.reference)},
         {"float_only_pixel_ms", milliseconds(time_render(backend, scene, size, {Family::float_only}, 3).pixels)},
         {"no_skipping_ms", milliseconds(time_render(backend, scene, size, {.skipping = Skipping::off}, 1).pixels)}});
  }
}

}  // namespace escapade::bench
