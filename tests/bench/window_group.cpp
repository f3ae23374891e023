// A scripted flight through the real window. A frame is timed from its input until OpenGL has drawn it, without the
// swap.
#include <fmt/format.h>

#include "app/explorer/explorer.h"
#include "app/window_command.h"
#include "render/navigate/misiurewicz.h"
#include "tests/bench/groups.h"
#include "tests/support/scenes.h"
#include "tests/support/system.h"
#include "tests/support/typed_scenes.h"

namespace escapade::bench {
namespace {

constexpr Seconds longest_settling{20};

double device_mebibytes_in_use() try {
  const DeviceMemory memory = memory_of_card();
  return static_cast<double>(memory.total - memory.free) / (1 << 20);
} catch (const NoDevice&) {
  return 0;
}

class Pilot {
 public:
  Pilot(const std::string& backend, const std::string& size, Report& report)
      : explorer_(
            launch_from(parse_arguments({"--fresh", "--reference-cache", "0", "--backend", backend, "--size", size})),
            {}),
        report_(report) {
    frame();
    title_ = fmt::format("{} {}", space().canvas.route_name(), size);
  }

  Workspace& space() { return explorer_.workspace(); }

  void fly(const std::string& name, const Scene& start, int frames, const std::function<void(int)>& input) {
    space().controller.go_to(start, Arrival::jump);
    settle();
    std::vector<Figure> figures = time_frames(frames, input);
    figures.push_back({"settle_ms", settle()});
    report_.add(title_, name, figures);
  }

  /// Until the whole screen has samples of a scene whose reference is new.
  void open(const std::string& name, const Scene& scene) {
    settle();
    const Stopwatch clock;
    space().controller.go_to(scene, Arrival::jump);
    const Picture& picture = space().canvas.picture();
    while (!picture.shown || picture.shown->scene.view != scene.view || !picture.status.spacing)
      frame(space().canvas.needs_frames() ? Seconds{} : Seconds(0.02));
    report_.add(title_, "open " + name, {{"first_picture_ms", milliseconds(clock.elapsed())}});
    space().controller.go_to(default_scene(), Arrival::jump);
  }

  void pan_unfinished() {
    space().controller.go_to(testing::julia(testing::siegel_c(), {}, "1e4", 100'000'000), Arrival::jump);
    report_.add(title_, "pan, 1e8 iterations",
                time_frames(60, [this](int i) { space().controller.nudge(i / 20 % 2 == 0 ? 1 : -1, 0); }));
  }

  void drag_c(const std::string& name, const Scene& start) {
    fly(name, start, 200,
        [this](int i) { space().controller.drag_c({0.002 * std::cos(i / 30.0), 0.002 * std::sin(i / 30.0)}); });
  }

  /// The cursor circles over a morphing that has some steps already.
  void morph(const std::string& name, const Scene& start) {
    space().controller.go_to(start, Arrival::jump);
    auto& studio = space().start_morphing();
    studio.follow(morph_recipes[0], 3);
    while (space().morph && studio.question()) settle();
    const Pane pane = space().controller.pane();
    report_.add(title_, name, time_frames(200, [&](int i) {
                  space().controller.move(pane.surface.cursor_at({0.3 * std::cos(i / 30.0), 0.3 * std::sin(i / 30.0)}),
                                          {});
                }));
    space().controller.leave();
    space().morph_state = Morphing::off;
    space().turn_to(Page::explore);
  }

  void zoom_for_ever(const std::string& name, const Scene& start) {
    space().controller.go_to(start, Arrival::jump);
    space().settings.endless_speed = 10;
    space().controller.zoom_for_ever(find_misiurewicz(start, space().request().size));
    report_.add(title_, name, time_frames(400, [](int) {}));
    space().controller.halt();
  }

  void idle() {
    settle();
    while (explorer_.patience()) frame(Seconds(0.1));
    const Stopwatch clock;
    const double before = testing::processor_seconds();
    int frames = 0;
    for (; clock.elapsed() < Seconds(2); ++frames) frame(explorer_.patience().value_or(Seconds(2)));
    report_.add(title_, "settled",
                {{"percent_of_a_core", 100 * (testing::processor_seconds() - before) / clock.elapsed().count()},
                 {"frames_in_2_s", frames - 1.0}});
  }

  void memory(const std::string& name, const Scene& scene, double device_before) {
    space().controller.go_to(scene, Arrival::jump);
    settle();
    report_.add(
        title_, name,
        {{"device_mib", device_mebibytes_in_use() - device_before}, {"host_mib", testing::resident_mebibytes()}});
  }

 private:
  std::vector<Figure> time_frames(int frames, const std::function<void(int)>& input) {
    std::vector<double> times;
    int complete = 0;
    int newest_c = 0;
    for (int i = 0; i < frames; ++i) {
      const Stopwatch pace;
      input(i);
      times.push_back(frame());
      complete += space().status().has_every_sample() ? 1 : 0;
      const Picture& picture = space().canvas.picture();
      const bool is_current = picture.shown && picture.shown->scene.c == space().controller.c_goal();
      newest_c += is_current && picture.status.spacing ? 1 : 0;
      // A CPU's worker, and a reference in the background, get the time that a monitor would give them.
      std::this_thread::sleep_for(Seconds(1.0 / 60) - pace.elapsed());
    }
    return {{"median_ms", quantile(times, 0.5)},
            {"p99_ms", quantile(times, 0.99)},
            {"worst_ms", quantile(times, 1)},
            {"full_resolution", 1.0 * complete / frames},
            {"newest_c", 1.0 * newest_c / frames}};
  }

  double frame(Seconds wait = {}) {
    const std::vector<InputEvent> events = space().window.wait(wait);
    // A timeout that only ends the measurement is no frame.
    if (wait >= Seconds(2) && events.empty()) return 0;
    const Stopwatch clock;
    explorer_.draw(events);
    glFinish();
    const double time = milliseconds(clock.elapsed());
    space().window.present();
    glFinish();
    return time;
  }

  double settle() {
    const Stopwatch clock;
    do {
      frame(space().canvas.needs_frames() ? Seconds{} : Seconds(0.02));
    } while ((space().status().is_busy() || space().controller.is_animating()) && clock.elapsed() < longest_settling);
    return milliseconds(clock.elapsed());
  }

  Explorer explorer_;
  Report& report_;
  std::string title_;
};

void fly_all(const std::string& backend, Report& report) {
  const bool on_gpu = backend == "cuda";
  const Point c = testing::point("-0.8", "0.156");
  const Scene shallow = testing::julia(c, {}, "1.5", 1000);
  Scene deep = testing::plain_preset("deep-1e1086");
  deep.iterations.reset();
  if (on_gpu) {
    const double before = device_mebibytes_in_use();
    Pilot pilot(backend, "3840x2160", report);
    pilot.drag_c("drag c", shallow);
    Scene relief = testing::plain_preset("deep-5e113");
    testing::colour_as(relief.look, "relief");
    pilot.memory("deep, with relief", relief, before);
    pilot.pan_unfinished();
  }
  Pilot pilot(backend, on_gpu ? "1920x1080" : "1280x720", report);
  const Flight dive(fresh_scene(deep, SetKind::mandelbrot), deep);
  const int frames = on_gpu ? 1500 : 400;
  pilot.fly("zoom 1 to 1e1086", dive.at(0), frames,
            [&](int i) { pilot.space().controller.edit(dive.at((i + 1.0) / frames)); });
  pilot.fly("pan at 1e1086", deep, 100, [&](int i) { pilot.space().controller.nudge(i / 25 % 2 == 0 ? 1 : -1, 0); });
  pilot.drag_c("drag c", shallow);
  pilot.drag_c("drag c at 1e100", testing::julia(c, testing::on_julia_set(c, 100), "1e100", std::nullopt));
  pilot.space().controller.go_to(testing::plain_preset("deep-1e1086"), Arrival::jump);
  pilot.space().controller.dive_to_zero();
  while (pilot.space().controller.is_animating()) pilot.space().controller.tick(Seconds(1));
  pilot.drag_c("drag c, embedded in 1e1086", Scene(pilot.space().controller.scene()));
  pilot.idle();
  pilot.pan_unfinished();
}

void use_tools(const std::string& backend, Report& report) {
  Pilot pilot(backend, backend == "cuda" ? "1920x1080" : "1280x720", report);
  for (const char* name : {"nested-6e50", "deep-5e227", "deep-1e1086"}) pilot.open(name, testing::plain_preset(name));
  const Scene typed = testing::typed_scene("z^3 + a z + c", {{"set", "mandelbrot"}, {"iterations", "1000"}});
  pilot.fly("drag a parameter", typed, 200, [&](int i) {
    const Point value = Point{}.moved(wide(0.5 * std::cos(0.02 * i), 0.5 * std::sin(0.02 * i)), 6);
    pilot.space().controller.adjust_formula(typed.formula.with_parameters({{"a", value}}), typed.bailout);
  });
  pilot.morph("morph at 1.7e6",
              testing::mandelbrot(testing::point("-1.768778833", "-0.001738996"), "1.7e6", std::nullopt));
  pilot.morph("morph at 5e113", testing::plain_preset("deep-5e113"));
  pilot.zoom_for_ever("endless zoom", testing::plain_preset("seahorse"));
}

void on_desktop(Backend& backend, Report& report, void (*drive)(const std::string&, Report&)) {
  std::optional<Desktop> desktop;
  try {
    desktop.emplace();
  } catch (const std::runtime_error&) {
    report.note("window", "skipped: there is no display");
    return;
  }
  drive(backend.info().name, report);
}

}  // namespace

void run_window(Backend& backend, Report& report) { on_desktop(backend, report, fly_all); }

void run_studio(Backend& backend, Report& report) { on_desktop(backend, report, use_tools); }

}  // namespace escapade::bench
