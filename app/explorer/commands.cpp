// What each Action does.
#include <fmt/format.h>

#include <random>

#include "app/explorer/control/key_edits.h"
#include "app/explorer/workspace.h"
#include "render/io/native/scene_file.h"
#include "render/io/open.h"
#include "render/navigate/minibrot.h"
#include "render/navigate/unskew.h"
#include "render/scene/colourings.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

void toggle(Workspace& space, Dialog dialog) {
  space.dialog = space.dialog == dialog ? Dialog::none : dialog;
  if (space.dialog == Dialog::gallery) space.bookmarks.reload();
}

void search_minibrot(Workspace& space) {
  if (space.jobs.has(JobKind::search)) return;
  if (space.controller.scene().set == SetKind::julia)
    throw InputError("Minibrots are in the Mandelbrot set: press Space to go there");
  const auto place =
      space.controller.pointed_at() ? std::optional(space.controller.focus(SetKind::mandelbrot)) : std::nullopt;
  space.jobs.start(JobKind::search, "Finding a minibrot",
                   [&space, request = space.request(), place](const Watcher& watcher) -> Epilogue {
                     const Minibrot found = place ? find_minibrot_near(*place, request.scene, request.size, watcher)
                                                  : find_minibrot(request.scene, request.size, watcher);
                     return [&space, start = request.scene, found] {
                       Scene goal = framing(start, found, space.settings.minibrot_share);
                       goal.look = space.controller.scene().look;
                       goal.look.levels.reset();
                       space.visit(goal);
                       space.notices.post(Severity::news,
                                          fmt::format("A minibrot of period {}, at zoom {}", found.period,
                                                      short_zoom(framing(start, found).view)));
                     };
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
  } else if (action == Action::next_colouring) {
    set_colouring(look, colouring_after(look));
  } else {
    look.levels = look.levels ? std::nullopt : std::optional(space.status().levels);
  }
  space.controller.edit(scene);
}

void pin_orbit(Workspace& space) {
  const Controller& controller = space.controller;
  const PinnedOrbit orbit{
      controller.pointed_set(), controller.pointed_at().value_or(controller.scene().view.centre), {}};
  space.pinned_orbit = space.pinned_orbit ? std::nullopt : std::optional(orbit);
}

/// The first step pins the orbit, and shows only its start.
void step_orbit(Workspace& space, int change) {
  if (!space.pinned_orbit) pin_orbit(space);
  if (!space.pinned_orbit) return;
  std::optional<int>& step = space.pinned_orbit->step;
  step = step ? std::max(*step + change, 0) : 0;
}

void take_screenshot(Workspace& space) {
  if (space.settings.overlays_in_screenshots) {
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
    case Action::undo: controller.undo(); break;
    case Action::redo: controller.redo(); break;
    case Action::more_iterations:
    case Action::fewer_iterations:
    case Action::next_palette:
    case Action::next_colouring:
    case Action::lock_colours: adjust(space, action); break;
    case Action::orbit: space.shows_orbit = !space.shows_orbit; break;
    case Action::pin_orbit: pin_orbit(space); break;
    case Action::step_back: step_orbit(space, -1); break;
    case Action::step_on: step_orbit(space, 1); break;
    case Action::grid: space.shows_grid = !space.shows_grid; break;
    case Action::play: controller.is_playing() ? controller.pause() : space.animate_c(); break;
    case Action::add_key:
      add_key(space.keys, controller.scene());
      space.shows_keys = true;
      break;
    case Action::gallery: toggle(space, Dialog::gallery); break;
    case Action::bookmark:
      space.notices.post(Severity::news, fmt::format("Bookmarked as \"{}\"; G shows the bookmarks",
                                                     space.bookmarks.add(controller.scene())));
      break;
    case Action::screenshot: take_screenshot(space); break;
    case Action::open: space.dialog = space.file_chooser.open() ? Dialog::none : Dialog::open_path; break;
    case Action::export_picture: toggle(space, Dialog::exporting); break;
    case Action::copy:
      space.window.set_clipboard(write_scene(controller.scene()));
      space.notices.post(Severity::news, "Copied the scene");
      break;
    case Action::paste:
      space.open_with(
          [text = space.window.clipboard()](const OpenContext& context) { return open_pasted(text, context); });
      break;
    case Action::hide: space.shows_panels = !space.shows_panels; break;
    case Action::full_screen: space.window.toggle_full_screen(); break;
    case Action::help: toggle(space, Dialog::help); break;
    case Action::cancel:
      space.dialog = Dialog::none;
      space.jobs.cancel(JobKind::search);
      if (controller.is_on_autopilot() || controller.is_travelling()) controller.halt();
      space.notices.clear();
      break;
    case Action::quit: space.quit(); break;
  }
}

}  // namespace

void Workspace::perform(Action action) {
  notices.guard([&] { run(*this, action); });
}

}  // namespace escapade
