// Renders a changing scene in slices of time: soft at once, then in full, then anti-aliased, then not at all.
// docs/architecture.md follows one frame through it.
#pragma once

#include "render/engine/live/eased_levels.h"
#include "render/engine/live/sheet_stack.h"
#include "render/engine/live/status.h"
#include "render/engine/sampling/supersampler.h"
#include "render/engine/sampling/survey.h"

namespace escapade {

class LiveRenderer {
 public:
  /// Tests give it a clock that counts work.
  LiveRenderer(Backend& backend, const EngineOptions& options, std::function<Seconds()> clock = steady_time);

  /// Cheap. The size must not be empty.
  void show(const Request& request);
  /// Where the user is looking. A picture that takes several frames is sharpened from there outwards.
  void look_at(ScreenOffset focus) { focus_ = focus; }
  /// Tries a failed picture again.
  void retry() {
    if (std::holds_alternative<Failed>(plan_)) plan_ = Unplanned{};
  }
  /// One frame's work, which takes about `budget`.
  void work(Seconds budget);
  [[nodiscard]] bool needs_paint() const { return needs_paint_; }
  /// Writes every pixel of a picture of the requested size, in backend memory, top row first.
  void paint(ScreenPixel* screen);

  [[nodiscard]] RenderStatus status() const;
  /// What `paint` draws. While c is dragged it can be a little behind the latest request.
  [[nodiscard]] const Request& shown() const { return request_; }
  [[nodiscard]] const Sheet& pixels() const { return sheets_.pixels(); }

 private:
  /// The worst that can be said of the samples in the pixels' sheet.
  enum class Provenance : std::uint8_t {
    exact,    ///< An export would have the same.
    shifted,  ///< Kept over a pan, and so rounded about another centre.
    rough,    ///< From a reference that only looks right.
  };

  /// The request needs a plan, and may be waiting for a reference.
  struct Unplanned {};
  struct Failed {
    std::string reason;
    Fault fault = Fault::other;
  };

  struct Deadline {
    Seconds budget;
    Seconds end;
  };

  [[nodiscard]] Frame frame() const { return {request_.scene.view, request_.size}; }
  [[nodiscard]] Colours colours(int samples) {
    return mapper_.colours_for(sampled_, limit_.value(), levels_.value(), {request_.size.height, 1.0 * samples});
  }
  [[nodiscard]] const Plan* plan() const { return std::get_if<Plan>(&plan_); }
  [[nodiscard]] Stage stage() const;
  [[nodiscard]] bool must_wait(const Request& request) const;
  [[nodiscard]] bool keeps_still() const;
  [[nodiscard]] bool must_redo_pixels() const;

  void adopt(const Request& request);
  void move_sheets(const Request& old, bool has_same_channels);
  void restart_pixels(const PictureMap<double>& move);
  void prune() { sheets_.prune(motion_.outlook(request_.size).soon); }
  void limit_changed(std::int64_t before);

  void advance(Deadline deadline);
  void secure_plan(Seconds patience);
  bool sample(const Plan& plan, Deadline deadline);
  void review();
  bool smooth(const Plan& plan, Seconds budget);

  std::function<Seconds()> now_;
  std::shared_ptr<RightOfWay> right_of_way_;
  MemoryPool pool_;
  Planner planner_;
  SheetStack sheets_;
  Supersampler supersampler_;
  Survey survey_;
  ColourMapper mapper_;

  Request request_;
  Scene sampled_;  ///< The request's, with the channels that the sheets have. They may be more than its look needs.
  std::optional<Request> waiting_;
  Seconds changed_at_{};
  ScreenOffset focus_{};
  MotionTracker motion_;
  Pace pace_;
  IterationLimit limit_;
  EasedLevels levels_;
  std::variant<Unplanned, Plan, Failed> plan_;
  Arithmetic arithmetic_;  ///< Of the last plan that there was.
  Provenance provenance_ = Provenance::exact;
  std::shared_ptr<const Sketch> sketch_;
  bool needs_review_ = false;
  bool needs_paint_ = false;
};

}  // namespace escapade
