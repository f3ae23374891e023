// Renders a changing scene in slices of time: coarse at once, then in full, then anti-aliased, then not at all.
#pragma once

#include "render/engine/colour_mapper.h"
#include "render/engine/history.h"
#include "render/engine/planner.h"
#include "render/engine/supersampler.h"
#include "render/engine/survey.h"

namespace escapade {

/// What the window asks for. The renderer compares it with the last one to decide what to redo.
struct Request {
  Scene scene;
  Size size;
  int samples = 1;

  bool operator==(const Request&) const = default;
};

enum class Stage : std::uint8_t { reference, sampling, resting, smoothing, settled, failed };

struct RenderStatus {
  Stage stage = Stage::sampling;
  double progress = 0;  ///< Of this stage.
  std::int64_t limit = first_automatic_limit;
  Levels levels{};
  Arithmetic arithmetic;
  std::string failure;

  [[nodiscard]] bool is_busy() const { return stage != Stage::settled && stage != Stage::failed; }
};

class LiveRenderer {
 public:
  LiveRenderer(Backend& backend, EngineOptions options);

  /// Cheap. The size must not be empty.
  void show(const Request& request);
  /// Works for about `budget`.
  void work(Seconds budget);
  [[nodiscard]] bool needs_paint() const { return needs_paint_; }
  /// Writes every pixel of a picture of the requested size, in backend memory, top row first.
  void paint(ScreenPixel* screen);
  [[nodiscard]] RenderStatus status() const;
  /// What `paint` draws. While c is dragged it can be a little behind the latest request.
  [[nodiscard]] const Request& shown() const { return request_; }
  [[nodiscard]] const Layer& layer() const { return centres_.layer(); }

 private:
  [[nodiscard]] Frame frame() const { return {request_.scene.view, request_.size}; }
  [[nodiscard]] ColourMap colours() { return colours_.map_for(request_.scene, limit_, levels_); }
  [[nodiscard]] bool is_resting() const;
  [[nodiscard]] bool levels_are_moving() const { return !request_.scene.look.levels && levels_ != target_levels_; }
  void adopt(const Request& request);
  void restart();
  void resample();
  void set_limit(std::int64_t limit);
  bool secure_plan(Seconds patience);
  void sample(const Plan& plan, Seconds budget);
  bool refine(const Plan& plan, Seconds budget);
  void review();
  void ease_levels();
  void step_until(Seconds budget);

  Backend& backend_;
  Planner planner_;
  LayerStore centres_;
  Supersampler supersampler_;
  Survey survey_;
  ColourMapper colours_;
  History history_;

  Request request_;
  std::optional<Request> deferred_;
  std::optional<Plan> plan_;
  Arithmetic arithmetic_;
  std::uint64_t epoch_ = 0;
  std::string failure_;
  std::int64_t limit_ = first_automatic_limit;
  Levels levels_{};
  Levels target_levels_{};

  Contents contents_ = Contents::garbage;
  int stride_ = coarsest_stride;  ///< Of the pass under way; 0 once every pixel has its sample.
  int coarse_repeats_ = 0;
  Sweep sweep_;
  double share_final_ = 0;
  bool is_rough_ = false;    ///< Some samples came from a rough reference.
  bool is_shifted_ = false;  ///< Some samples were kept over a pan.
  bool was_quick_ = false;   ///< The last picture fitted one slice, so the next needs no coarse passes.
  bool needs_paint_ = false;
  Seconds spent_{};
  Stopwatch since_change_;
  Stopwatch since_easing_;
};

}  // namespace escapade
