// Typed formulas: how soon a new one shows, and deep views of them.
#include <fmt/format.h>

#include "render/cpu/cpu_backend.h"
#include "render/io/native/scene_file.h"
#include "render/navigate/minibrot.h"
#include "render/scene/formula/library.h"
#include "render/scene/formula/orbits.h"
#include "tests/bench/groups.h"
#include "tests/support/oracle.h"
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

void run_typed_sweep(Backend& backend, Report& report) {
  constexpr unsigned random_formulas = 60;
  constexpr Size size{96, 64};
  const std::unique_ptr<Backend> scout = make_cpu_backend();
  testing::Score total;
  double views = 0;
  double refused = 0;
  const auto check = [&](const Scene& scene) {
    const std::vector<testing::Truth> truth = testing::sample_truth(scene, size, 40);
    ++views;
    for (const Family family : {Family::with_double, Family::float_only}) {
      const testing::Score found = score_in_chaos(scene, truth, testing::render_counts(backend, scene, size, {family}));
      report.require(found.wrong == 0, "this is as in plain iteration:\n" + meaning_of(scene));
      total = {total.stable + found.stable, total.wrong + found.wrong, total.escaping + found.escaping};
    }
  };
  for (unsigned seed = 0; seed < library_formulas.size() + random_formulas; ++seed) {
    const std::string text =
        seed < library_formulas.size() ? library_formulas[seed].id : testing::random_formula(100 + seed);
    for (const char* set : {"mandelbrot", "julia"}) try {
        const auto scene = testing::dived(*scout, testing::typed_scene(text, {{"set", set}}), 24 + seed % 5 * 18, seed);
        if (scene) check(*scene);
        // Where a formula has no minibrots, the full search takes minutes to say so.
        if (!scene || scene->set != SetKind::mandelbrot || !find_minibrot_within(0.7, {}, *scene, {})) continue;
        const auto beside = testing::beside_minibrot(*scene);
        if (!beside || beside->iterations > 6000) continue;
        check(*beside);
        // The Julia set that is embedded there, where orbits pass the critical point at once.
        Scene julia = *beside;
        julia.set = SetKind::julia;
        julia.c = beside->view.centre;
        julia.view = {Point::rounded(BigOrbit(beside->iteration(), julia.c.to_big(1024)).z(), beside->view.places()),
                      zoom_from(wide_exp2(beside->view.log2_zoom() / 2))};
        check(julia);
      } catch (const BeyondReach& error) {
        ++refused;
        report.note(fmt::format("{}, {} set", text, set), error.what());
      }
  }
  report.add("typed formulas, against MPC", "in both arithmetics",
             {{"views", views},
              {"refused", refused},
              {"stable", 1.0 * total.stable},
              {"escaping", 1.0 * total.escaping},
              {"wrong", 1.0 * total.wrong}});
}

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
