// Where the user is and what they have chosen to see: plain state, with no window, file or thread behind it.
#pragma once

#include "app/explorer/control/controller.h"
#include "app/explorer/control/settings.h"
#include "render/engine/live/status.h"
#include "render/scene/storyboard.h"

namespace escapade {

enum class Dialog : std::uint8_t { none, help, gallery, formulas, exporting, open_path, entries, quitting };

enum class Leaving : std::uint8_t {
  no,
  asking,      ///< Whether to wait for the exports or cancel them.
  after_jobs,  ///< The window closes as soon as nothing is being saved.
};

struct PinnedOrbit {
  SetKind set;
  Point point;
  std::optional<int> step;  ///< The last that is drawn; none for all.
};

class Session {
 public:
  Session(const Place& place, const Settings& stored, Storyboard strip)
      : controller(place), settings(stored), keys(std::move(strip)) {}

  void visit(const Scene& scene) { controller.go_to(scene, settings.fly ? Arrival::fly : Arrival::jump); }
  /// Starts c on its path.
  void animate_c() { controller.play({settings.path, circle_radius()}, 1 / settings.path_seconds); }
  /// None while it is left to the view.
  [[nodiscard]] std::optional<Wide<double>> circle_radius() const;

  /// What the picture of a set should show, if it is on screen.
  [[nodiscard]] Request request(SetKind set) const;
  [[nodiscard]] const RenderStatus& status(SetKind set) const { return statuses_[static_cast<std::size_t>(set)]; }
  /// Of the set that commands act on.
  [[nodiscard]] Request request() const { return request(controller.scene().set); }
  [[nodiscard]] const RenderStatus& status() const { return status(controller.scene().set); }
  /// The scene with the limit and levels that the window has arrived at.
  [[nodiscard]] Scene as_seen() const;

  /// The window says how each picture stands, and how many samples its backend can afford.
  void report(SetKind set, RenderStatus status) { statuses_[static_cast<std::size_t>(set)] = std::move(status); }
  void set_usual_samples(int samples) { usual_samples_ = samples; }

  Controller controller;
  Settings settings;
  Storyboard keys;
  Dialog dialog = Dialog::none;
  Leaving leaving = Leaving::no;
  bool shows_panels = true;
  bool shows_orbit = false;
  bool shows_grid = false;
  bool shows_keys = false;
  std::optional<PinnedOrbit> pinned_orbit;
  double circle_scale = 1;  ///< Of the path of c, over the radius that suits the view.
  bool cycles_palette = false;

 private:
  std::array<RenderStatus, 2> statuses_;
  int usual_samples_ = 1;
};

}  // namespace escapade
