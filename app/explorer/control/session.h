// Where the user is and what they have chosen to see: plain state, with no window, file or thread behind it.
#pragma once

#include "app/explorer/control/controller.h"
#include "app/explorer/control/export_choices.h"
#include "app/explorer/control/morph_studio.h"
#include "app/explorer/control/progress.h"
#include "app/explorer/control/settings.h"
#include "app/explorer/control/timeline.h"

namespace escapade {

/// Of the sidebar.
enum class Page : std::uint8_t { explore, place, look, studio, lesson, exporting };
enum class Dialog : std::uint8_t { none, help, gallery, formulas, settings, open_path, entries, quitting };

enum class Leaving : std::uint8_t {
  no,
  asking,      ///< Whether to wait for the exports or cancel them.
  after_jobs,  ///< The window closes as soon as nothing is being saved.
};

enum class Morphing : std::uint8_t {
  off,
  choosing,  ///< The picture is the preview, and the pointer adds steps.
  leaving,   ///< The same, but the flight to the real place starts as soon as that is known.
};

/// Where an endless zoom was begun, and the point that it found.
struct EndlessPoint {
  SelfSimilarity similarity;
  Scene start;
};

class Session {
 public:
  Session(const Place& place, const Settings& stored, Storyboard keys)
      : controller(place), settings(stored), timeline(std::move(keys)) {}

  void tick(Seconds elapsed);
  [[nodiscard]] bool is_animating() const { return controller.is_animating() || timeline.is_playing(); }

  void visit(const Scene& scene) { controller.go_to(scene, settings.fly ? Arrival::fly : Arrival::jump); }
  /// Starts c on its path.
  void animate_c() { controller.play({settings.path, circle_radius()}, 1 / settings.path_seconds); }
  /// None while it is left to the view.
  [[nodiscard]] std::optional<Wide<double>> circle_radius() const;
  /// Moves the playhead, and shows the film there.
  void seek(double time);

  [[nodiscard]] Page page() const { return page_; }
  void turn_to(Page page);
  /// The shape of an export, which the picture keeps while its place and look are tuned.
  [[nodiscard]] std::optional<Size> frame() const;

  /// Takes up the last morphing if that starts here, and else begins one. Throws InputError.
  MorphStudio& start_morphing();
  /// Null unless the picture is its preview.
  MorphStudio* morphing() { return morph_state != Morphing::off && morph ? &*morph : nullptr; }
  /// Where a click would add a step.
  [[nodiscard]] std::optional<ScreenOffset> morph_cursor() const;
  void keep_morph_step();
  /// The last step's, while the view is still at its real place.
  [[nodiscard]] const Minibrot* morph_minibrot() const;

  [[nodiscard]] Lesson lesson() const;
  void teach(const Lesson& lesson);

  /// What the picture of a set should show, if it is on screen.
  [[nodiscard]] Request request(SetKind set) const;
  [[nodiscard]] const RenderStatus& status(SetKind set) const { return statuses_[static_cast<std::size_t>(set)]; }
  /// Of the set that commands act on.
  [[nodiscard]] Request request() const { return request(controller.scene().set); }
  [[nodiscard]] const RenderStatus& status() const { return status(controller.scene().set); }
  [[nodiscard]] double progress() const { return progress_.share(); }
  /// The scene with the limit and levels that the window has arrived at.
  [[nodiscard]] Scene as_seen() const;

  /// The window says how each picture stands, and how many samples its backend can afford.
  void report(SetKind set, const std::optional<Request>& shown, RenderStatus status);
  void set_usual_samples(int samples) { usual_samples_ = samples; }

  Controller controller;
  Settings settings;
  Timeline timeline;
  Overlays overlays;
  ExportChoices exports;
  std::optional<MorphStudio> morph;  ///< It stays when the user leaves it, to be taken up again.
  Morphing morph_state = Morphing::off;
  std::optional<EndlessPoint> endless_point;  ///< The latest.
  Dialog dialog = Dialog::none;
  Leaving leaving = Leaving::no;
  bool shows_panels = true;
  bool shows_timeline = false;
  bool flows_colours = false;
  double circle_scale = 1;  ///< Of the path of c, over the radius that suits the view.

 private:
  void tick_timeline(Seconds elapsed);
  void tick_morphing();

  Page page_ = Page::explore;
  bool is_framing_ = false;
  std::optional<View> played_view_;
  /// Until the cursor leaves a click, the picture shows the step that was kept, and not yet another.
  std::optional<ScreenOffset> morph_click_;
  std::array<RenderStatus, 2> statuses_;
  Progress progress_;
  int usual_samples_ = 1;
};

}  // namespace escapade
