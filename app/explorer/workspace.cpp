#include "app/explorer/workspace.h"

#include <fmt/format.h>

#include "render/io/library.h"
#include "render/io/names.h"
#include "render/io/open.h"
#include "render/reference/minibrot.h"
#include "render/reference/unskew.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr int gpu_samples = 16;
constexpr int cpu_samples = 4;

void toggle(Workspace& space, Dialog dialog) {
  space.dialog = space.dialog == dialog ? Dialog::none : dialog;
  if (space.dialog == Dialog::gallery) space.bookmarks.reload();
}

void search_minibrot(Workspace& space) {
  if (space.jobs.has(JobKind::search)) return;
  if (space.controller.scene().set == SetKind::julia)
    throw InputError("Minibrots are in the Mandelbrot set: press Space to go there");
  space.jobs.start(
      JobKind::search, "Finding a minibrot", [&space, request = space.request()](const Watcher& watcher) -> Epilogue {
        return [&space, start = request.scene, found = find_minibrot(request.scene, request.size, watcher)] {
          Scene goal = framing(start, found, space.settings.minibrot_share);
          goal.look = space.controller.scene().look;
          goal.look.levels.reset();
          space.visit(goal);
          space.notices.post(Severity::news, fmt::format("A minibrot of period {}, at zoom {}", found.period,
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
    const std::vector<PaletteFile>& all = built_in_palettes();
    const auto current = std::ranges::find(all, look.palette, &PaletteFile::palette);
    set_palette(look, (all.end() - current <= 1 ? all.front() : current[1]).palette);
  } else if (action == Action::next_colouring) {
    const auto next = (static_cast<std::size_t>(nearest_colouring(look)) + 1) % colouring_names.size();
    set_colouring(look, static_cast<Colouring>(next));
  } else {
    look.levels = look.levels ? std::nullopt : std::optional(space.status().levels);
  }
  space.controller.edit(scene);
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
    case Action::play:
      controller.is_playing() ? controller.pause()
                              : controller.play(space.settings.path, 1 / space.settings.path_seconds);
      break;
    case Action::gallery: toggle(space, Dialog::gallery); break;
    case Action::bookmark:
      space.notices.post(Severity::news, fmt::format("Bookmarked as \"{}\"; G shows the bookmarks",
                                                     space.bookmarks.add(controller.scene())));
      break;
    case Action::screenshot: space.exporter.screenshot(space.request(), space.canvas.picture(), space.compute()); break;
    case Action::open: space.dialog = space.chooser.open() ? Dialog::none : Dialog::open_path; break;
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
      space.notices.clear();
      break;
    case Action::quit: space.quit(); break;
  }
}

}  // namespace

void post_remarks(const Document& document, Notices& notices) {
  if (!document.understood.empty()) notices.post(Severity::news, document.understood);
  for (const std::string& warning : document.warnings) notices.post(Severity::warning, warning);
}

Workspace::Workspace(Window& owner, Notices& messages, Canvas& main, const StoredState& start, const Folders& folders)
    : window(owner),
      notices(messages),
      canvas(main),
      controller(start.place),
      settings(start.settings),
      bookmarks(folders.data / "bookmarks", messages),
      exporter(jobs, messages, folders.pictures),
      jobs(messages) {}

void Workspace::perform(Action action) {
  notices.guard([&] { run(*this, action); });
}

void Workspace::quit() {
  leaving = jobs.has(JobKind::file) ? Leaving::asking : Leaving::after_jobs;
  dialog = Dialog::quitting;
}

void Workspace::open_path(const std::filesystem::path& path) {
  open_with([path](const OpenContext& context) { return open_file(path, context); });
}

void Workspace::open_with(const std::function<Document(const OpenContext&)>& open, const std::string& entry) {
  notices.guard([&] {
    try {
      const Document document = open({controller.scene(), request().size, entry});
      controller.go_to(document.scene, Arrival::jump);
      post_remarks(document, notices);
    } catch (const ChoiceNeeded& needed) {
      choice = {*needed.names, open};
      dialog = Dialog::entries;
    }
  });
}

Request Workspace::request() const {
  const int usual = canvas.route() == Route::cpu ? cpu_samples : gpu_samples;
  return {controller.scene(), controller.navigator().surface().framebuffer,
          settings.samples == 0 ? usual : settings.samples};
}

}  // namespace escapade
