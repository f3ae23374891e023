#include "app/explorer/workspace.h"

#include <fmt/format.h>

#include "render/io/images/look_image.h"
#include "render/io/native/film_file.h"
#include "render/io/open.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

constexpr int gpu_samples = 16;
constexpr int cpu_samples = 4;

}  // namespace

void post_remarks(const Document& document, Notices& notices) {
  if (!document.understood.empty()) notices.post(Severity::news, document.understood);
  for (const std::string& warning : document.warnings) notices.post(Severity::warning, warning);
}

Workspace::Workspace(Window& owner, Notices& messages, Canvas& main, Canvas& second, const StoredState& start,
                     const Folders& folders, const EngineOptions& options)
    : Session(start.place, start.settings, start.keys),
      window(owner),
      notices(messages),
      canvas(main),
      second_canvas(second),
      compute{BackendChoice::cpu, options},
      bookmarks(folders.data / "bookmarks", messages),
      palettes(folders.data / "palettes", messages),
      looks(folders.data / "looks", messages),
      old_keys_folder(folders.data / "films"),
      exporter(jobs, messages, compute, folders.pictures),
      jobs(messages) {
  // The window's frames wait behind these launches.
  compute.options.slice = Seconds(0.008);
  read_canvases();
}

void Workspace::read_canvases() {
  for (const SetKind set : {SetKind::julia, SetKind::mandelbrot})
    report(set, canvas_of(set).picture().shown, canvas_of(set).picture().status);
  const bool is_on_cpu = canvas.route() == Route::cpu;
  set_usual_samples(is_on_cpu ? cpu_samples : gpu_samples);
  compute.backend = is_on_cpu ? BackendChoice::cpu : BackendChoice::automatic;
}

void Workspace::open_entry(int index) {
  const Browser::Item item = browser.items().at(index);
  open_with(item.open, item.name);
}

OpenContext Workspace::open_context() const {
  return {.base = controller.scene(), .size = request().size, .formula_path = formula_path};
}

void Workspace::choose_folder() {
  if (!folder_chooser.open())
    notices.post(Severity::warning, "neither zenity nor kdialog is installed, so type a full path as the name");
}

void Workspace::choose_image() {
  if (!image_chooser.open())
    notices.post(Severity::warning, "neither zenity nor kdialog is installed, so type the image's path");
}

void Workspace::use_image(const std::filesystem::path& path) {
  notices.guard([&] {
    Look look = controller.scene().look;
    look.image = decode_look_image(read_file(path));
    controller.begin_gesture();
    controller.edit_look(look);
  });
}

void Workspace::search(std::string title, std::function<View(const Watcher&)> find) {
  if (jobs.has(JobKind::search)) return;
  jobs.start(JobKind::search, std::move(title),
             [this, set = controller.scene().set, find = std::move(find)](const Watcher& watcher) -> Epilogue {
               return [this, set, view = find(watcher)] {
                 Scene goal = controller.place().scene_of(set);
                 goal.view = view;
                 visit(goal);
               };
             });
}

void Workspace::replace_keys(Storyboard next) {
  const Storyboard& keys = timeline.keys();
  if (!keys.empty() && keys != next) {
    make_folder(old_keys_folder);
    const std::filesystem::path path = write_file(old_keys_folder / (time_stamp() + std::string(film_extension)),
                                                  write_film(keys), IfExists::take_new_name);
    notices.post(Severity::news, "The earlier key frames are in " + path.string());
  }
  timeline = Timeline(std::move(next));
}

void Workspace::quit() {
  leaving = jobs.has(JobKind::file) ? Leaving::asking : Leaving::after_jobs;
  dialog = Dialog::quitting;
}

void Workspace::open_path(const std::filesystem::path& path) {
  browser.close();
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
    if (notices.guard([&] { browser.show_folder(path, open_context()); })) dialog = Dialog::entries;
    return;
  }
  if (!is_film_file(path)) {
    if (dialog == Dialog::entries) dialog = Dialog::none;
    open_with([path](const OpenContext& context) { return open_file(path, context); }, path.filename().string());
    return;
  }
  notices.guard([&] {
    replace_keys(open_film(path));
    shows_timeline = true;
    controller.begin_gesture();
    seek(0);
  });
}

void Workspace::open_with(const Opener& open, const std::string& title) {
  notices.guard([&] {
    try {
      const Document document = open(open_context());
      const bool is_palette_only = document.scene.view == controller.scene().view &&
                                   document.scene.same_iteration(controller.scene()) &&
                                   document.scene.look.palette != controller.scene().look.palette;
      controller.go_to(document.scene, Arrival::jump);
      if (document.lesson) teach(*document.lesson);
      post_remarks(document, notices);
      if (is_palette_only && !document.scene.look.palette.stops.empty()) palettes.keep(document.scene.look.palette);
    } catch (const ChoiceNeeded& needed) {
      browser.show_entries(title, *needed.names, open, open_context());
      dialog = Dialog::entries;
    }
  });
}

}  // namespace escapade
