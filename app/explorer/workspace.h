// Joins the Session to the window and the services, and carries out the Commands. No panel sees it.
#pragma once

#include "app/explorer/control/commands.h"
#include "app/explorer/control/session.h"
#include "app/explorer/display/canvas.h"
#include "app/explorer/display/window.h"
#include "app/explorer/services/bookmarks.h"
#include "app/explorer/services/browser.h"
#include "app/explorer/services/exporter.h"
#include "app/explorer/services/morph_finder.h"
#include "app/explorer/services/shelf.h"
#include "app/explorer/services/state_store.h"
#include "app/explorer/services/thumbnails.h"
#include "render/platform/file_chooser.h"

namespace escapade {

/// How it was read, and its warnings.
void post_remarks(const Document& document, Notices& notices);

struct Workspace final : Session, Commands {
  Workspace(Window& owner, Notices& messages, Canvas& main, Canvas& second, const StoredState& start,
            const Folders& folders, const EngineOptions& options);

  void perform(Action action) override;
  bool attempt(const std::function<void()>& work) override { return notices.guard(work); }
  void open_path(const std::filesystem::path& path) override;
  void open_entry(int index) override;
  void choose_folder() override;
  void choose_image() override;
  void use_image(const std::filesystem::path& path) override;
  void search(std::string title, std::function<View(const Watcher&)> find) override;
  void replace_keys(Storyboard next) override;

  /// Screenshots are finished first, and the user is asked about exports.
  void quit();
  /// If it has several entries, they are shown under that title.
  void open_with(const Opener& open, const std::string& title = "Choose an entry");
  [[nodiscard]] OpenContext open_context() const;
  /// Takes in how the pictures stand, and which backend draws them.
  void read_canvases();

  [[nodiscard]] Canvas& canvas_of(SetKind set) const {
    return controller.layout().is_split() && set == SetKind::mandelbrot ? second_canvas : canvas;
  }

  Window& window;
  Notices& notices;
  Canvas& canvas;
  Canvas& second_canvas;  ///< The inset, or side by side the Mandelbrot set.
  Compute compute;
  Bookmarks bookmarks;
  Shelf<Palette> palettes;
  Shelf<Look> looks;
  std::filesystem::path old_keys_folder;
  Exporter exporter;
  FileChooser file_chooser{FileChooser::Kind::file};
  FileChooser image_chooser{FileChooser::Kind::file};
  FileChooser folder_chooser{FileChooser::Kind::folder};
  Thumbnails thumbnails{compute};
  std::vector<Bookmark> screenshots;  ///< As they were when the gallery was opened.
  MorphFinder morph_finder;
  std::vector<std::filesystem::path> formula_path;
  Browser browser;
  bool wants_overlaid_screenshot = false;  ///< As soon as the picture has settled.
  /// Last, so that its threads end before what they use.
  Jobs jobs;
};

}  // namespace escapade
