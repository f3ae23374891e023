// What colour costs: rich looks, recolouring, and many samples; and how much a zoom sparkles.
#include <fmt/format.h>

#include "app/export/film_renderer.h"
#include "render/engine/live/live_renderer.h"
#include "tests/bench/groups.h"
#include "tests/support/scenes.h"

namespace escapade::bench {
namespace {

std::vector<std::uint8_t> picture_of(StillRenderer& renderer, const Scene& scene, const StillSpec& spec, double& time) {
  std::vector<std::uint8_t> rgb;
  time = median_of(3, [&] {
    rgb.clear();
    const auto keep = [&rgb](std::span<const std::uint8_t> rows) { rgb.insert(rgb.end(), rows.begin(), rows.end()); };
    return milliseconds(renderer.render(scene, spec, {keep, {}}).pixels);
  });
  return rgb;
}

/// Painting the window from samples that are there, with four layers and two lamps.
void run_recolouring(Backend& backend, Report& report) {
  const Size size = scaled_for(backend, {3840, 2160});
  Scene scene = testing::plain_preset("seahorse");
  scene.look = named_look("gold-leaf");
  testing::set_key(scene.look, "layers",
                   "count; stripes blend=overlay; field-lines blend=luminance opacity=0.3; glow blend=screen");
  LiveRenderer renderer(backend, {});
  const Memory screen = backend.allocate(size.area() * sizeof(ScreenPixel));
  for (renderer.show({scene, size}); renderer.status().is_busy();) renderer.work(Seconds(0.05));
  const double time = median_of(9, [&] {
    scene.look.offset += 0.01;
    const Stopwatch clock;
    renderer.show({scene, size});
    renderer.work(Seconds(0.05));
    renderer.paint(screen.as<ScreenPixel>());
    backend.finish();
    return milliseconds(clock.elapsed());
  });
  report.add(fmt::format("recolouring {}x{}", size.width, size.height), "four layers, two lamps", {{"ms", time}});
}

std::vector<std::uint8_t> middle_frame(Backend& backend, const FilmSpec& spec) {
  const Film film(spec);
  std::vector<std::uint8_t> rgb;
  FilmRenderer(backend, {}, film)
      .render(film.frames() / 2,
              [&rgb](std::span<const std::uint8_t> rows) { rgb.insert(rgb.end(), rows.begin(), rows.end()); }, {});
  return rgb;
}

}  // namespace

void run_looks(Backend& backend, Report& report) {
  const Size size = scaled_for(backend, {1920, 1080});
  StillRenderer renderer(backend, {});
  for (const char* name : {"classic", "overview", "seahorse", "spiral", "deep-5e113", "deep-1e1086"}) {
    const auto time_of = [&](const char* colouring) {
      Scene scene = testing::plain_preset(name);
      testing::colour_as(scene.look, colouring);
      double time = 0;
      picture_of(renderer, scene, {size}, time);
      return time;
    };
    const double smooth = time_of("smooth");
    report.add(fmt::format("looks {}x{}, over smooth", size.width, size.height), name,
               {{"smooth_ms", smooth},
                {"distance", time_of("distance") / smooth},
                {"relief", time_of("relief") / smooth},
                {"stripes", time_of("stripes") / smooth},
                {"trap", time_of("trap") / smooth}});
  }
  run_recolouring(backend, report);
}

void run_built_in_looks(Backend& backend, Report& report) {
  const Size size = scaled_for(backend, {1920, 1080});
  StillRenderer renderer(backend, {});
  std::map<std::string, double> plain;
  for (const auto& [name, look] : built_in_looks()) {
    std::vector<Figure> figures;
    for (const char* preset : {"overview", "seahorse", "spiral", "deep-5e113"}) {
      Scene scene = testing::plain_preset(preset);
      scene.look = look;
      double time = 0;
      picture_of(renderer, scene, {size}, time);
      // The first is the plain count.
      figures.push_back({preset, time / plain.try_emplace(preset, time).first->second});
    }
    report.add(fmt::format("built-in looks {}x{}, over the plain count", size.width, size.height), name, figures);
  }
}

/// Sparkle is the part of a frame that depends on where its samples happen to fall: what 16 times as many would change.
void run_sparkle(Backend& backend, Report& report) {
  for (const char* layers : {"count", "cycle length=60"}) {
    const auto sparkle = [&](double filter, double shutter) {
      FilmSpec spec{.scenes = {testing::plain_preset("seahorse")},
                    .seconds = 2,
                    .easing = Easing::linear,
                    .size = scaled_for(backend, {1920, 1080}),
                    .shutter = shutter};
      Scene& scene = spec.scenes[0];
      spec.zoom.start = scene.view.zoomed(-4).zoom;
      testing::set_key(scene.look, "layers", layers);
      scene.look.filter = filter;
      const std::vector<std::uint8_t> usual = middle_frame(backend, spec);
      spec.samples *= 16;
      // As wide a filter as before.
      scene.look.filter *= 4;
      const std::vector<std::uint8_t> fine = middle_frame(backend, spec);
      double sum = 0;
      for (std::size_t i = 0; i < usual.size(); ++i) sum += squared(usual[i] - fine[i]);
      return std::sqrt(sum / static_cast<double>(usual.size()));
    };
    report.add(
        "sparkle of a zoom, in 8-bit steps", layers,
        {{"plain", sparkle(0, 0)}, {"filter", sparkle(1, 0)}, {"blur", sparkle(0, 0.5)}, {"both", sparkle(1, 0.5)}});
  }
}

void run_samples(Backend& backend, Report& report) {
  const Size size = scaled_for(backend, {3840, 2160});
  StillRenderer adaptive(backend, {});
  StillRenderer every(backend, {.sampling = Sampling::every});
  for (const char* name : {"spirals", "overview", "dendrite", "seahorse", "spiral", "deep-5e113", "deep-1e1086"}) {
    const Scene scene = testing::plain_preset(name);
    double one = 0;
    double some = 0;
    double all = 0;
    picture_of(adaptive, scene, {size, 1}, one);
    const std::vector<std::uint8_t> found = picture_of(adaptive, scene, {size, 16}, some);
    const std::vector<std::uint8_t> expected = picture_of(every, scene, {size, 16}, all);
    double difference = 0;
    for (std::size_t i = 0; i < found.size(); ++i) difference += std::abs(found[i] - expected[i]);
    difference /= static_cast<double>(found.size());
    report.require(difference < 1, fmt::format("{} looks as it does with every sample", name));
    report.add(fmt::format("16 samples {}x{}, over 1", size.width, size.height), name,
               {{"one_ms", one}, {"adaptive", some / one}, {"every", all / one}, {"difference_of_255", difference}});
  }
}

}  // namespace escapade::bench
