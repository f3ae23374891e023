// A reference orbit: iterated in high precision, stored rounded, and able to go on from where it stopped.
#pragma once

#include "render/bignum/fixed_complex.h"
#include "render/math/perturbation/gain.h"
#include "render/platform/watcher.h"
#include "render/reference/milestone.h"
#include "render/reference/orbit/jump_finder.h"
#include "render/reference/orbit/orbit_points.h"
#include "render/reference/orbit/shortcuts.h"
#include "render/scene/jacobian.h"

namespace escapade {

enum class OrbitKind : std::uint8_t {
  mandelbrot,  ///< Of 0, for pixels that differ in c.
  critical,    ///< Of 0, for Julia pixels that have passed near it.
  centre,      ///< Of a point in a Julia view.
};

struct OrbitSpec {
  OrbitKind kind;
  Point start;
  Point c;
  double bailout;
  /// Errors stay far below a move of this size in the varied quantity: c, z1 or z0, by kind.
  double log2_resolution;
  /// The Gain floor at which the orbit counts as attracted.
  std::int32_t gain_floor = interior_floor;
  FoldedPower formula;
  Shortcuts shortcuts;
};

/// How far an orbit has to go.
struct OrbitGoal {
  std::int64_t iterations;
  /// It may end at a point that a move of this size could bring to 0. Pixels then lose nothing by starting over from
  /// 0 there, so one period serves for any number of iterations.
  double log2_reach;
  std::size_t most_points;
  Milestone* milestone = nullptr;  ///< Kept up to date on the way.
};

/// A point so near the bailout circle that the side is a matter of its last digits.
struct NearBailout {
  std::size_t index;
  Wide<double> margin;  ///< |z|^2 less the bailout's square.
};

/// A point that is nearer to 0 than any before it.
struct Return {
  std::int64_t steps;
  std::uint32_t index;
  std::int32_t exponent;
  std::int32_t slope_exponent;  ///< Of its derivative by z1.
  std::int32_t padding;
};

/// Where the orbit jumped a period, only the first and the last of its points are stored.
struct Gap {
  std::uint32_t index;       ///< Of the first, which follows a dip.
  std::uint32_t period_end;  ///< The index at which the orbit's own first such period ends.
};

/// A copy shares the points, so carrying it on costs only the new ones.
class Orbit {
 public:
  Orbit(OrbitSpec spec, MemoryBudget& budget);

  /// Only a new orbit of the same spec can be read into. Throws BudgetError.
  void transfer(Archive& archive, MemoryBudget& budget);

  /// Iterates until the goal is met. Throws BudgetError or Cancelled.
  void extend(const OrbitGoal& goal, MemoryBudget& budget, const Watcher& watcher);
  /// Lets the orbit go on to a lower floor.
  void set_gain_floor(std::int32_t floor);
  [[nodiscard]] bool meets(const OrbitGoal& goal) const;

  [[nodiscard]] const OrbitSpec& spec() const { return spec_; }
  [[nodiscard]] const OrbitPoints& points() const { return points_; }
  /// For a folded formula: x, y, re and im of the Margins of each point but the last.
  [[nodiscard]] const std::vector<OrbitPoints>& margins() const { return margins_; }
  /// In the order of the points.
  [[nodiscard]] const std::vector<NearBailout>& near_bailout() const { return near_bailout_; }
  [[nodiscard]] const std::vector<Return>& returns() const { return returns_; }
  [[nodiscard]] const std::vector<Gap>& gaps() const { return gaps_; }
  /// Null if there is none.
  [[nodiscard]] const Gap* gap_at(std::size_t index) const;
  /// What the steps up to that return do.
  [[nodiscard]] Period period_of(const Return& dip) const { return jumps_.measured_up_to(*this, dip.index); }
  /// From its first point to its last.
  [[nodiscard]] std::int64_t steps() const { return steps_; }
  [[nodiscard]] Complex<double> rounded_c() const { return rounded_c_; }
  /// Calls `visit` with each z from z1 up to before the point at `end`, those in gaps too.
  void for_each_step(std::uint32_t end, const std::function<void(Wide<double>)>& visit) const;
  [[nodiscard]] bool has_escaped() const { return fate_ == Fate::escaped; }
  /// Whether the derivative grew only like a power of the step from `steps` / 4 to `steps`, as it does on the edge of
  /// the interior and in a gate. `steps` is a power of 4.
  [[nodiscard]] bool stalls_by(std::int64_t steps) const;
  /// log2 of the move that would bring the last point to 0, if the orbit was ended for that reason.
  [[nodiscard]] double log2_end_distance(std::int64_t iterations) const;
  /// For the critical orbit: the Gain floor that proves a Julia pixel interior, or no_interior.
  [[nodiscard]] std::int32_t julia_gain_floor() const;

 private:
  enum class Fate : std::uint8_t { open, escaped, attracted };

  [[nodiscard]] bool has_run_out(std::int64_t iterations) const;
  void record(Wide<double> z, MemoryBudget& budget);
  void record(const Margins<double>& margins, MemoryBudget& budget);
  [[nodiscard]] Wide<double> rounded_z() const;
  /// Follows the derivative through the step from the last point.
  void differentiate();
  /// Takes the orbit on by a period. Its derivative has been taken through the first step.
  void take(const PeriodJump& jump, MemoryBudget& budget);
  /// The places that the step from the last point needs. An error in z is worth a move that is smaller by the
  /// derivative, so they can fall as that grows.
  [[nodiscard]] long step_bits() const;
  /// Takes in the rounding of that step. False if the digits that were shed so far may have begun to matter.
  bool keeps_error_bound(long bits);
  /// False if it has stopped short, because its error bound failed.
  bool iterate(const OrbitGoal& goal, MemoryBudget& budget, const Watcher& watcher);

  OrbitSpec spec_;
  long bits_;  ///< Of a step that sheds none.
  Complex<double> rounded_c_;
  FixedComplex c_;
  FixedComplex z_;
  OrbitPoints points_;
  std::vector<OrbitPoints> margins_;
  std::vector<NearBailout> near_bailout_;
  std::vector<Return> returns_;
  std::vector<Gap> gaps_;
  JumpFinder jumps_;
  std::int64_t steps_ = -1;
  Wide<double> derivative_;  ///< Of the last point, by the varied quantity, in the direction in which it is least.
  Jacobian jacobian_;        ///< For any formula but z^2.
  std::int32_t growth_ = 0;  ///< The largest exponent that the derivative has had.
  std::vector<std::int32_t> growth_by_power_of_4_;
  /// The exponent of the largest rounding so far, as an error in the orbit's first point.
  long worst_rounding_ = zero_exponent;
  Gain gain_;
  std::int32_t peak_gain_ = 0;
  Fate fate_ = Fate::open;
};

}  // namespace escapade
