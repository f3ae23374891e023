// What each Action does.
#include <fmt/format.h>

#include <random>

#include "app/explorer/workspace.h"
#include "render/io/native/library.h"
#include "render/io/native/scene_file.h"
#include "render/io/open.h"
#include "render/navigate/minibrot.h"
#include "render/navigate/misiurewicz.h"
#include "render/navigate/unskew.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

void toggle(Workspace& space, Dialog dialog) {
  space.dialog = space.dialog == dialog ? Dialog::none : dialog;
  if (space.dialog != Dialog::gallery) return;
  space.bookmarks.reload();
  space.screenshots = space.exporter.screenshots();
}

void visit_minibrot(Workspace& space, const Scene& start, const Minibrot& minibrot) {
  Scene goal = framing(start, minibrot, space.settings.minibrot_share);
  goal.look = space.controller.scene().look;
  goal.look.levels.reset();
  space.visit(goal);
  space.notices.post(Severity::news, fmt::format("A minibrot of period {}, at zoom {}", minibrot.period,
                                                 short_zoom(framing(start, minibrot).view)));
}

void zoom_for_ever(Workspace& space) {
  if (space.controller.is_zooming_for_ever()) {
    space.controller.halt();
    return;
  }
  if (space.jobs.has(JobKind::search)) return;
  space.controller.halt();
  const ScreenOffset place = space.controller.focus(space.controller.scene().set);
  space.jobs.start(JobKind::search, "Finding a point that repeats",
                   [&space, request = space.request(), place](const Watcher& watcher) -> Epilogue {
                     return [&space, start = request.scene,
                             found = find_misiurewicz_near(place, request.scene, request.size, watcher)] {
                       const Scene& scene = space.controller.scene();
                       if (!scene.same_iteration(start) || norm(scene.view.locate(found.point)) > 4)
                         space.controller.go_to(start, Arrival::jump);
                       space.controller.zoom_for_ever(found);
                       space.endless_point = {found, start};
                       space.notices.post(Severity::news,
                                          fmt::format("This point lands at step {} on a cycle of period {}",
                                                      found.preperiod, found.period));
                     };
                   });
}

void toggle_morphing(Workspace& space) {
  if (space.morphing() != nullptr) {
    space.morph_state = Morphing::off;
  } else if (space.controller.scene().set == SetKind::julia) {
    throw InputError("Morphing needs minibrots, which are in the Mandelbrot set: press Space to go there");
  } else {
    space.start_morphing();
  }
}

void fly_to_morph(Workspace& space) {
  if (const MorphStudio* const studio = space.morphing(); studio != nullptr && !studio->steps().empty()) {
    space.morph_state = Morphing::leaving;
  } else if (const Minibrot* const minibrot = space.morph_minibrot()) {
    visit_minibrot(space, space.controller.scene(), *minibrot);
  }
}

void toggle_orbit(Overlays& overlays, OrbitOf orbit) {
  overlays.orbit = overlays.orbit == orbit ? OrbitOf::nothing : orbit;
  overlays.last_step.reset();
}

void cancel(Workspace& space) {
  if (std::exchange(space.dialog, Dialog::none) != Dialog::none) return;
  space.jobs.cancel(JobKind::search);
  const Controller& controller = space.controller;
  if (controller.is_on_autopilot() || controller.is_travelling() || controller.is_zooming_for_ever())
    space.controller.halt();
  space.timeline.pause();
  space.morph_state = Morphing::off;
  if (space.page() == Page::exporting) space.turn_to(Page::explore);
  space.notices.clear();
}

void search_minibrot(Workspace& space) {
  if (space.jobs.has(JobKind::search)) return;
  if (space.controller.scene().set == SetKind::julia)
    throw InputError("Minibrots are in the Mandelbrot set: press Space to go there");
  const auto place =
      space.controller.has_cursor() ? std::optional(space.controller.focus(SetKind::mandelbrot)) : std::nullopt;
  space.jobs.start(JobKind::search, "Finding a minibrot",
                   [&space, request = space.request(), place](const Watcher& watcher) -> Epilogue {
                     const Minibrot found = place ? find_minibrot_near(*place, request.scene, request.size, watcher)
                                                  : find_minibrot(request.scene, request.size, watcher);
                     return [&space, start = request.scene, found] { visit_minibrot(space, start, found); };
                   });
}

void unskew(Workspace& space) {
  const Scene scene = space.as_seen();
  if (space.jobs.has(JobKind::search)) return;
  space.jobs.start(JobKind::search, "Measuring the skew", [&space, scene](const Watcher& watcher) -> Epilogue {
    return [&space, stretch = unskewed(scene, watcher).stretch] {
      Scene goal = space.controller.scene();
      goal.view.stretch = stretch;
      space.visit(goal);
      space.notices.post(Severity::news, stretch.octaves == 0 ? "This view needs no stretch"
                                                              : fmt::format("Stretched to {:.3g} times as long as wide",
                                                                            std::exp2(2 * stretch.octaves)));
    };
  });
}

/// The actions that change one thing about the scene.
void adjust(Workspace& space, Action action) {
  Scene scene = space.controller.scene();
  Look& look = scene.look;
  if (action == Action::more_iterations || action == Action::fewer_iterations) {
    const std::int64_t limit = scene.iterations.value_or(space.status().limit);
    scene.iterations =
        std::clamp<std::int64_t>(action == Action::more_iterations ? 2 * limit : limit / 2, 1, limits::iterations);
  } else if (action == Action::next_palette) {
    set_palette(look, space.palettes.after(look.palette));
  } else if (action == Action::next_look) {
    put_on(look, space.looks.after(look));
  } else {
    look.levels = look.levels ? std::nullopt : std::optional(space.status().levels);
  }
  space.controller.edit(scene);
}

void pin_orbit(Workspace& space) {
  const Controller& controller = space.controller;
  Overlays& overlays = space.overlays;
  const OrbitOf here = controller.pointed_set() == SetKind::julia ? OrbitOf::julia_point : OrbitOf::mandelbrot_point;
  toggle_orbit(overlays, overlays.is_pinned() ? OrbitOf::cursor : here);
  overlays.pinned = controller.pointed_at().value_or(controller.scene().view.centre);
}

/// The first step pins the orbit, and shows only its start.
void step_orbit(Workspace& space, int change) {
  if (!space.overlays.is_pinned() && space.overlays.orbit != OrbitOf::c) pin_orbit(space);
  std::optional<int>& step = space.overlays.last_step;
  step = step ? std::clamp(*step + change, 0, most_orbit_steps) : 0;
}

void take_screenshot(Workspace& space) {
  if (const MorphStudio* const studio = space.morphing()) {
    // A picture must open again as itself, and a preview is no scene.
    if (studio->question()) throw InputError("the real place of this morphing is still being found");
    Request real = space.request();
    real.scene.look = space.as_seen().look;
    real.scene = studio->real_place(real.scene);
    real.warp = {};
    space.exporter.screenshot(real, space.canvas_of(real.scene.set).picture());
  } else if (space.settings.overlays_in_screenshots) {
    space.wants_overlaid_screenshot = true;
  } else {
    space.exporter.screenshot(space.request(), space.canvas_of(space.controller.scene().set).picture());
  }
}

void run(Workspace& space, Action action) {
  Controller& controller = space.controller;
  switch (action) {
    case Action::left: controller.nudge(-1, 0); break;
    case Action::right: controller.nudge(1, 0); break;
    case Action::up: controller.nudge(0, 1); break;
    case Action::down: controller.nudge(0, -1); break;
    case Action::zoom_in: controller.zoom_step(1); break;
    case Action::zoom_out: controller.zoom_step(-1); break;
    case Action::hold_in: controller.hold_zoom(1); break;
    case Action::hold_out: controller.hold_zoom(-1); break;
    case Action::autopilot:
      controller.is_on_autopilot() ? controller.halt() : controller.start_autopilot(std::random_device()());
      break;
    case Action::side_by_side: space.settings.side_by_side = !space.settings.side_by_side; break;
    case Action::home: controller.go_home(); break;
    case Action::swap: controller.swap_sets(); break;
    case Action::dive: controller.dive_to_zero(); break;
    case Action::minibrot: search_minibrot(space); break;
    case Action::formulas: toggle(space, Dialog::formulas); break;
    case Action::unskew: unskew(space); break;
    case Action::first_picture: {
      Scene first = default_scene();
      first.view = controller.layout().home(first.set, first.formula, first.c);
      space.visit(first);
      break;
    }
    case Action::morph: toggle_morphing(space); break;
    case Action::fly_to_morph: fly_to_morph(space); break;
    case Action::endless_zoom: zoom_for_ever(space); break;
    case Action::undo:
    case Action::drop_morph_step:
      if (MorphStudio* const studio = space.morphing(); studio != nullptr && !studio->steps().empty()) {
        studio->undo();
      } else if (action == Action::undo) {
        controller.undo();
      }
      break;
    case Action::redo: controller.redo(); break;
    case Action::more_iterations:
    case Action::fewer_iterations:
    case Action::next_palette:
    case Action::next_look:
    case Action::lock_colours: adjust(space, action); break;
    case Action::orbit: toggle_orbit(space.overlays, OrbitOf::cursor); break;
    case Action::orbit_of_c: toggle_orbit(space.overlays, OrbitOf::c); break;
    case Action::pin_orbit: pin_orbit(space); break;
    case Action::step_back: step_orbit(space, -1); break;
    case Action::step_on: step_orbit(space, 1); break;
    case Action::grid: space.overlays.has_grid = !space.overlays.has_grid; break;
    case Action::periods: space.overlays.has_periods = !space.overlays.has_periods; break;
    case Action::play: controller.is_playing() ? controller.pause() : space.animate_c(); break;
    case Action::add_key:
      space.timeline.add(controller.scene());
      space.shows_timeline = true;
      break;
    case Action::timeline: space.shows_timeline = !space.shows_timeline; break;
    case Action::play_film:
      if (space.timeline.keys().size() < 2) throw InputError("a film needs at least two key frames; K adds one");
      space.timeline.is_playing() ? space.timeline.pause() : space.timeline.play();
      space.shows_timeline = true;
      break;
    case Action::settings: toggle(space, Dialog::settings); break;
    case Action::gallery: toggle(space, Dialog::gallery); break;
    case Action::bookmark:
      space.notices.post(Severity::news, fmt::format("Bookmarked as \"{}\"; G shows the bookmarks",
                                                     space.bookmarks.add(controller.scene())));
      break;
    case Action::screenshot: take_screenshot(space); break;
    case Action::open: space.dialog = space.file_chooser.open() ? Dialog::none : Dialog::open_path; break;
    case Action::export_picture:
      space.turn_to(space.page() == Page::exporting && space.shows_panels ? Page::explore : Page::exporting);
      space.shows_panels = true;
      break;
    case Action::copy:
      space.window.set_clipboard(write_scene(controller.scene()));
      space.notices.post(Severity::news, "Copied the scene");
      break;
    case Action::copy_look:
      space.window.set_clipboard(write_look(controller.scene().look));
      space.notices.post(Severity::news, "Copied the look; paste it at another place");
      break;
    case Action::paste:
      space.open_with(
          [text = space.window.clipboard()](const OpenContext& context) { return open_pasted(text, context); });
      break;
    case Action::hide: space.shows_panels = !space.shows_panels; break;
    case Action::full_screen: space.window.toggle_full_screen(); break;
    case Action::help: toggle(space, Dialog::help); break;
    case Action::cancel: cancel(space); break;
    case Action::quit: space.quit(); break;
  }
}

}  // namespace

void Workspace::perform(Action action) {
  notices.guard([&] { run(*this, action); });
}

}  // namespace escapade
