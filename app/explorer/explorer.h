// The window's frame loop: input, then the scene, then the pictures and the panels.
#pragma once

#include "app/explorer/display/gui.h"
#include "app/explorer/launch.h"
#include "app/explorer/panels/dialogs/formula_dialog.h"
#include "app/explorer/panels/overlays/flat_advice.h"
#include "app/explorer/panels/overlays/hint.h"
#include "app/explorer/panels/overlays/overlay.h"
#include "app/explorer/panels/overlays/reference_wait.h"
#include "app/explorer/panels/overlays/timeline_panel.h"
#include "app/explorer/panels/sidebar/sidebar.h"
#include "app/explorer/workspace.h"
#include "render/gl/picture_program.h"

namespace escapade {

/// What the window takes from its surroundings, so that tests can stand in for it.
struct Surroundings {
  Folders folders = Folders::of_user();
  GpuAccess gpu;
  Notifier say = [](const std::string&) {};
};

class Explorer {
 public:
  /// Throws InputError for a bad file or flag, before it opens a window.
  Explorer(const Launch& launch, const Surroundings& surroundings);

  /// Until the window is closed.
  void run();
  /// One frame, up to the swap of buffers.
  void draw(const std::vector<InputEvent>& events);
  /// How long the loop may sleep before the next frame; none means until there is input.
  [[nodiscard]] std::optional<Seconds> patience();

  /// The user has quit, and nothing is being saved any more.
  [[nodiscard]] bool has_ended() const;

  Workspace& workspace() { return space_; }

 private:
  struct Start {
    StoredState state;
    Settings stored_settings;
    Folders folders;
    std::optional<Place> last_place;                      ///< If the command line has replaced it.
    std::optional<std::filesystem::path> undecided_file;  ///< It has several entries, or is a film.
    std::optional<Lesson> lesson;
  };

  /// What the user has been told, so that nothing is said twice.
  struct Reported {
    std::string fallback;
    std::string failure;
    std::string inset_fallback;
    std::string inset_failure;
  };

  Start prepare(const Launch& launch, const Surroundings& surroundings);
  [[nodiscard]] StoredState state_to_store() const;
  void apply_settings();
  void draw_panels();
  void report_trouble();
  [[nodiscard]] double gui_scale() const {
    return space_.settings.ui_scale >= 0.5 ? space_.settings.ui_scale : window_.content_scale();
  }

  // These are in pictures.cpp.
  void arrange();
  void refresh_pictures();
  void draw_pictures();
  void save_overlaid_screenshot();
  [[nodiscard]] bool is_rendering() const;

  Notices notices_;
  std::optional<StateStore> store_;
  Start start_;
  Window window_;
  Gui gui_;
  gl::PictureProgram program_;
  Canvas canvas_;
  Canvas second_canvas_;
  Workspace space_;
  ui::Sidebar sidebar_{{space_.palettes, space_.looks, space_.thumbnails}, space_.exporter, space_.bookmarks};
  ui::Overlay overlay_;
  ui::FlatAdvice advice_;
  ui::Hint hint_;
  ui::WaitingPanel waiting_panel_;
  ui::TimelinePanel timeline_panel_;
  ui::FormulaDialog formula_dialog_;
  Seconds frame_time_{};
  Stopwatch since_frame_;
  Stopwatch since_input_;
  bool was_animating_ = false;
  bool shows_second_ = false;
  bool must_store_ = false;
  std::size_t jobs_running_ = 0;
  Reported reported_;
};

/// Sends an event to the controller or the actions, unless it is meant for a panel.
void route(const InputEvent& event, Workspace& space);

}  // namespace escapade
