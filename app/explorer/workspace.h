// The state that the panels draw and change, and the actions that keys and buttons share.
#pragma once

#include "app/explorer/control/actions.h"
#include "app/explorer/display/window.h"
#include "app/explorer/services/bookmarks.h"
#include "app/explorer/services/palette_library.h"
#include "app/explorer/services/state_store.h"
#include "app/explorer/services/thumbnails.h"
#include "render/platform/file_chooser.h"

namespace escapade {

enum class Dialog : std::uint8_t { none, help, gallery, formulas, exporting, open_path, entries, quitting };

enum class Leaving : std::uint8_t {
  no,
  asking,      ///< Whether to wait for the exports or cancel them.
  after_jobs,  ///< The window closes as soon as nothing is being saved.
};

/// A file or text that has several entries, waiting for a choice.
struct PendingChoice {
  std::vector<std::string> names;
  std::function<Document(const OpenContext&)> open;
};

struct PinnedOrbit {
  SetKind set;
  Point point;
  std::optional<int> step;  ///< The last that is drawn; none for all.
};

/// How it was read, and its warnings.
void post_remarks(const Document& document, Notices& notices);

struct Workspace {
  Workspace(Window& owner, Notices& messages, Canvas& main, Canvas& second, const StoredState& start,
            const Folders& folders);

  /// Failures become notices.
  void perform(Action action);
  /// Screenshots are finished first, and the user is asked about exports.
  void quit();
  void open_path(const std::filesystem::path& path);
  void open_with(const std::function<Document(const OpenContext&)>& open, const std::string& entry = "");
  void visit(const Scene& scene) { controller.go_to(scene, settings.fly ? Arrival::fly : Arrival::jump); }

  /// Runs a search in the background, unless one is running, and flies to the view that it gives.
  void search(std::string title, std::function<View(const Watcher&)> find);
  /// The key frames that were there are saved first.
  void replace_keys(Storyboard next);
  /// Starts c on its path.
  void animate_c();
  /// None while it is left to the view.
  [[nodiscard]] std::optional<Wide<double>> circle_radius() const;

  /// What the picture of a set should show, if it is on screen.
  [[nodiscard]] Request request(SetKind set) const;
  [[nodiscard]] Canvas& canvas_of(SetKind set) const {
    return controller.layout().is_split() && set == SetKind::mandelbrot ? second_canvas : canvas;
  }
  /// Of the set that commands act on.
  [[nodiscard]] Request request() const { return request(controller.scene().set); }
  [[nodiscard]] const RenderStatus& status() const { return canvas_of(controller.scene().set).picture().status; }
  /// The scene with the limit and levels that the window has arrived at.
  [[nodiscard]] Scene as_seen() const { return calibrated(controller.scene(), {status().limit, status().levels}); }
  [[nodiscard]] Compute compute() const {
    Compute shared{canvas.route() == Route::cpu ? BackendChoice::cpu : BackendChoice::automatic, options};
    // The window's frames wait behind these launches.
    shared.options.slice = Seconds(0.008);
    return shared;
  }

  Window& window;
  Notices& notices;
  Canvas& canvas;
  Canvas& second_canvas;  ///< The inset, or side by side the Mandelbrot set.
  Controller controller;
  Settings settings;
  EngineOptions options;
  Bookmarks bookmarks;
  PaletteLibrary palettes;
  Storyboard keys;
  std::filesystem::path old_keys_folder;
  Exporter exporter;
  FileChooser file_chooser{FileChooser::Kind::file};
  FileChooser folder_chooser{FileChooser::Kind::folder};
  Thumbnails thumbnails;
  PendingChoice choice;
  std::map<unsigned, std::string> drafts;  ///< Text being typed, by widget.
  Dialog dialog = Dialog::none;
  Leaving leaving = Leaving::no;
  bool shows_panels = true;
  bool shows_orbit = false;
  bool shows_grid = false;
  bool shows_keys = false;
  bool wants_overlaid_screenshot = false;  ///< As soon as the picture has settled.
  std::optional<PinnedOrbit> pinned_orbit;
  double circle_scale = 1;  ///< Of the path of c, over the radius that suits the view.
  bool cycles_palette = false;
  Seconds frame_time{};
  /// Last, so that its threads end before what they use.
  Jobs jobs;
};

}  // namespace escapade
