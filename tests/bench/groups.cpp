#include "tests/bench/groups.h"

#include <fmt/format.h>

#include "app/export/film_renderer.h"
#include "render/navigate/minibrot.h"
#include "tests/bench/cpu_baselines.h"
#include "tests/support/delicate.h"
#include "tests/support/oracle.h"
#include "tests/support/scenes.h"
#include "tests/support/spy_backend.h"

namespace escapade::bench {
namespace {

using testing::point;

constexpr Size full_hd{1920, 1080};
constexpr Size quarter_hd{960, 540};

std::vector<Case> julia_cases() {
  const Point c = point("-0.8", "0.156");
  return {{"spirals 1e100", testing::julia(c, testing::on_julia_set(c, 100), "1e100", 20000)},
          {"spirals 1e1000", testing::julia(c, testing::on_julia_set(c, 1000), "1e1000", 40000)},
          {"flake 2e78", testing::plain_preset("flake-julia")}};
}

}  // namespace

std::vector<Case> direct_cases() {
  const char* const three_high = "1.3333333333333333";
  std::vector<Case> cases{{"classic", testing::julia(point("-0.8", "0.156"), {}, three_high, 200)},
                          {"rabbit", testing::julia(point("-0.123", "0.745"), {}, three_high, 10000)},
                          {"overview", testing::mandelbrot(point("-0.5", "0"), three_high, 10000)},
                          {"seahorse", testing::plain_preset("seahorse")},
                          {"spiral", testing::plain_preset("spiral")}};
  for (Case& item : cases) item.scene.bailout = 2;
  return cases;
}

std::vector<Case> deep_cases() {
  std::vector<Case> cases;
  for (const std::string zoom : {"1e14", "1e50", "5e113", "5e227", "4e533", "1e1086"})
    cases.push_back({zoom, testing::plain_preset("deep-" + zoom)});
  return cases;
}

StillStats time_render(Backend& backend, const Scene& scene, Size size, EngineOptions options, int repeats) {
  std::vector<StillStats> runs(static_cast<std::size_t>(repeats));
  for (StillStats& run : runs) {
    options.references = std::make_shared<ReferenceCache>();
    run = StillRenderer(backend, options).render(scene, {size}, {[](std::span<const std::uint8_t>) {}, {}});
  }
  std::ranges::sort(runs, {}, [](const StillStats& run) { return run.reference + run.pixels; });
  return runs[runs.size() / 2];
}

void run_deep(Backend& gpu, Report& report) {
  for (const Case& item : deep_cases()) {
    const StillStats usual = time_render(gpu, item.scene, full_hd, {Family::with_double}, 5);
    const StillStats consumer = time_render(gpu, item.scene, full_hd, {Family::float_only}, 5);
    report.add("deep 1920x1080", item.name,
               {{"pixel_ms", milliseconds(usual.pixels)},
                {"reference_ms", milliseconds(usual.reference)},
                {"total_ms", milliseconds(usual.pixels + usual.reference)},
                {"float_only_pixel_ms", milliseconds(consumer.pixels)},
                {"float_only_total_ms", milliseconds(consumer.pixels + consumer.reference)}});
  }
}

void run_cpu(Backend& cpu, Report& report) {
  const auto compare = [&](const std::string& group, const Case& item, Size size) {
    Planner planner(cpu, {}, 0);
    const Plan plan = planner.plan(item.scene, size, item.scene.iterations.value_or(1), {});
    const Stopwatch clock;
    const std::vector<std::int64_t> expected = scalar_counts(plan, size);
    const double scalar = milliseconds(clock.elapsed());
    const StillStats stats = time_render(cpu, item.scene, size, {}, 3);
    const double agree = testing::smooth_agreement(expected, testing::render_counts(cpu, item.scene, size).values);
    report.require(agree >= 0.99, item.name + " has the same counts from the scalar loop");
    report.add(group, item.name,
               {{"iterate_ms", milliseconds(stats.kernels)},
                {"total_ms", milliseconds(stats.pixels + stats.reference)},
                {"scalar_ms", scalar},
                {"speedup", scalar / milliseconds(stats.kernels)},
                {"agree", agree}});
  };
  const std::vector<Case> direct = direct_cases();
  for (const Case& item : std::span(direct).last(2)) compare("cpu 1920x1080", item, full_hd);
  for (const Case& item : deep_cases()) compare("cpu 960x540", item, quarter_hd);
}

void run_julia(Backend& backend, Report& report) {
  const Size size = scaled_for(backend, full_hd);
  for (const Case& item : julia_cases()) {
    const EngineOptions plain{.skipping = Skipping::off};
    const StillStats with = time_render(backend, item.scene, size, {}, 3);
    const testing::Counts without = testing::render_counts(backend, item.scene, size, plain);
    const double agree =
        testing::smooth_agreement(without.values, testing::render_counts(backend, item.scene, size).values);
    report.require(agree >= 0.99, item.name + " has the same counts without skipping");
    report.add(fmt::format("julia {}x{}", size.width, size.height), item.name,
               {{"pixel_ms", milliseconds(with.pixels)},
                {"reference_ms", milliseconds(with.reference)},
                {"no_skipping_ms", milliseconds(without.stats.pixels)},
                {"agree", agree}});
  }
}

void run_scaling(Backend& backend, Report& report) {
  const auto grow = [&](const std::string& name, const Scene& small, Size small_size, const Scene& large,
                        Size large_size) {
    const auto measure = [&](const Scene& scene, Size size) {
      testing::SpyBackend counting(backend);
      const StillStats stats = time_render(counting, scene, size, {}, 3);
      return std::pair(milliseconds(stats.pixels + stats.reference),
                       static_cast<double>(counting.allocated_bytes) / (3 << 20));
    };
    const auto [before, memory_before] = measure(small, small_size);
    const auto [after, memory_after] = measure(large, large_size);
    report.add("ten times the", name,
               {{"before_ms", before},
                {"after_ms", after},
                {"time_ratio", after / before},
                {"before_mib", memory_before},
                {"after_mib", memory_after}});
  };
  const Size size = scaled_for(backend, full_hd);
  const Scene deep = testing::plain_preset("deep-5e113");
  grow("pixels", deep, size, deep, {static_cast<int>(size.width * 3.1623), static_cast<int>(size.height * 3.1623)});
  const Point siegel = testing::siegel_c();
  grow("iterations", testing::julia(siegel, {}, "1e4", 2000), size, testing::julia(siegel, {}, "1e4", 20000), size);
  const std::vector<Case> julias = julia_cases();
  grow("digits", julias[0].scene, size, julias[1].scene, size);
  // Just outside the neck of a minibrot, the period of the view's features is in inverse proportion to the distance.
  const Minibrot minibrot = find_minibrot(testing::mandelbrot(point("0", "1"), "1e50", {}), size);
  const auto in_neck = [&](double distance) {
    const double log2_zoom = -log2_abs(minibrot.size) - 2 * std::log2(distance);
    return testing::mandelbrot(minibrot.nucleus.moved(minibrot.size * wide(-0.75, distance), 150),
                               zoom_from(wide_exp2(log2_zoom)).text(),
                               static_cast<std::int64_t>(100 / distance) * minibrot.period);
  };
  grow("period", in_neck(0.01), size, in_neck(0.001), size);
}

void run_accuracy(Backend& backend, Report& report) {
  std::vector<Case> cases = deep_cases();
  cases.push_back({"flake", testing::plain_preset("flake")});
  cases.push_back(julia_cases().back());
  for (const Case& item : cases) {
    // As many pixels as MPFR can do in a few seconds a core.
    const double cost =
        static_cast<double>(item.scene.iterations.value_or(1)) * std::pow(2 + item.scene.view.log2_zoom() / 400, 1.5);
    const auto truth =
        testing::sample_truth(item.scene, full_hd, static_cast<int>(std::clamp(4e8 / cost, 32.0, 3000.0)));
    const testing::Score usual =
        score(truth, testing::render_counts(backend, item.scene, full_hd, {Family::with_double}));
    const testing::Score consumer =
        score(truth, testing::render_counts(backend, item.scene, full_hd, {Family::float_only}));
    report.require(usual.passes() && consumer.passes(), item.name + " meets the accuracy rule");
    report.add("against MPFR 1920x1080", item.name,
               {{"pixels", static_cast<double>(truth.size())},
                {"stable", 1.0 * usual.stable},
                {"wrong", 1.0 * usual.wrong},
                {"float_only_wrong", 1.0 * consumer.wrong}});
  }
}

void run_sweep(Backend& backend, Report& report) {
  const unsigned scenes = backend.info().shares_host_memory ? 150 : 300;
  testing::Score total;
  int telling = 0;
  for (unsigned seed = 0; seed < scenes; ++seed) {
    const auto [scene, size] = testing::delicate_scene(seed);
    const std::vector<testing::Truth> truth = testing::sample_truth(scene, size, 300);
    for (const Family family : {Family::with_double, Family::float_only}) {
      const testing::Counts counts = testing::render_counts(backend, scene, size, {family});
      const testing::Score result = score(truth, counts);
      // Among fewer than 100 pixels, a single wrong one says nothing about a rate of 1%.
      report.require(result.wrong <= 1 || result.is_accurate(),
                     fmt::format("seed {} meets the accuracy rule in {} ({} wrong of {})", seed,
                                 counts.stats.arithmetic.name(), result.wrong, result.stable));
      total.stable += result.stable;
      total.wrong += result.wrong;
      telling += result.is_telling() ? 1 : 0;
    }
  }
  report.add("against MPFR", "cusps, necks, minibrots",
             {{"pictures", 2.0 * scenes},
              {"telling", 1.0 * telling},
              {"stable", 1.0 * total.stable},
              {"wrong", 1.0 * total.wrong}});
}

void run_video(Backend& backend, Report& report) {
  for (const auto& [samples, shutter] : {std::pair(1, 0.0), {4, 0.0}, {4, 0.5}}) {
    const Film film({.scenes = {testing::plain_preset("deep-5e113")},
                     .seconds = 60,
                     .frames_per_second = 60,
                     .size = full_hd,
                     .samples = samples,
                     .shutter = shutter});
    const Stopwatch clock;
    FilmRenderer renderer(backend, {}, film);
    std::size_t bytes = 0;
    for (int frame = 0; frame < film.frames(); ++frame)
      renderer.render(frame, [&bytes](std::span<const std::uint8_t> rows) { bytes += rows.size(); }, {});
    report.require(bytes == 3 * full_hd.area() * film.frames(), "every frame of the video was delivered");
    report.add("60 s of 1080p60", fmt::format("zoom to 5e113, {} spp{}", samples, shutter > 0 ? ", blur" : ""),
               {{"seconds", clock.elapsed().count()}});
  }
}

}  // namespace escapade::bench
