// The state that the panels draw and change, and the actions that keys and buttons share.
#pragma once

#include "app/explorer/control/actions.h"
#include "app/explorer/display/window.h"
#include "app/explorer/services/bookmarks.h"
#include "app/explorer/services/file_chooser.h"
#include "app/explorer/services/state_store.h"
#include "app/explorer/services/thumbnails.h"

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

/// How it was read, and its warnings.
void post_remarks(const Document& document, Notices& notices);

struct Workspace {
  Workspace(Window& owner, Notices& messages, Canvas& main, const StoredState& start, const Folders& folders);

  /// Failures become notices.
  void perform(Action action);
  /// Screenshots are finished first, and the user is asked about exports.
  void quit();
  void open_path(const std::filesystem::path& path);
  void open_with(const std::function<Document(const OpenContext&)>& open, const std::string& entry = "");
  void visit(const Scene& scene) { controller.go_to(scene, settings.fly ? Arrival::fly : Arrival::jump); }

  /// What the main picture should show.
  [[nodiscard]] Request request() const;
  [[nodiscard]] const RenderStatus& status() const { return canvas.picture().status; }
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
  Controller controller;
  Settings settings;
  EngineOptions options;
  Bookmarks bookmarks;
  Exporter exporter;
  FileChooser chooser;
  Thumbnails thumbnails;
  PendingChoice choice;
  std::map<unsigned, std::string> drafts;  ///< Text being typed, by widget.
  Dialog dialog = Dialog::none;
  Leaving leaving = Leaving::no;
  bool shows_panels = true;
  bool shows_orbit = false;
  bool cycles_palette = false;
  Seconds frame_time{};
  /// Last, so that its threads end before what they use.
  Jobs jobs;
};

}  // namespace escapade
