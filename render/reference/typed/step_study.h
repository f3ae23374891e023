// What a reference learns from one step: the numbers that its row keeps, the slopes, and how far they hold.
#pragma once

#include "render/reference/typed/linear_maps.h"
#include "render/scene/formula/differences.h"

namespace escapade {

/// A result moves by at most `gain` times the offset, and `bend` times its square bounds what is not linear in that.
/// Both are real numbers.
struct Bound {
  Wide<double> gain;
  Wide<double> bend;

  /// The offset at which the result has moved by no more than `room`.
  [[nodiscard]] Wide<double> reach_within(Wide<double> room) const;
};

/// A point whose step passes near a branch cut.
struct NearCut {
  Wide<double> gap;  ///< The point less its mirror image across the cut.
};

class StepStudy {
 public:
  StepStudy(const TypedFormula& formula, int phase, SetKind set, Precision precision, long bits);

  /// False if the step is not finite. The other functions speak of the latest one that was.
  bool take(const Differences::Inputs& at);

  [[nodiscard]] const BigComplex& result() const { return step_.result(); }
  [[nodiscard]] const std::vector<Wide<double>>& kept() const { return kept_; }
  [[nodiscard]] const Slopes<double>& slopes() const { return slopes_; }
  /// For offsets of z and zprev alone.
  [[nodiscard]] const Bound& own_bound() const { return own_bound_; }
  /// For those of c too, if it has any.
  [[nodiscard]] const Bound& bound() const { return bound_; }
  [[nodiscard]] const std::optional<Dip<double>>& dip() const { return dip_; }
  /// One that serves any row, for pixels that are split.
  [[nodiscard]] Dip<double> forced_dip() const;

  /// The offsets that cross no fold or cut, and are within reach of the functions' series.
  [[nodiscard]] Wide<double> smooth_radius() const { return smooth_radius_; }
  [[nodiscard]] Wide<double> quick_limit() const;
  /// The step is linear to 2^-t for offsets that are 2^t below this.
  [[nodiscard]] Wide<double> linear_radius() const;
  /// If pixels within `spread` of the point would cross a cut while they are still close together.
  [[nodiscard]] std::optional<NearCut> near_cut(Wide<double> spread);

  Differences& differences();

 private:
  void keep_values();
  Map slope_by(Op input);
  Bound bound_for(Wide<double> c_gain, Wide<double> ball);
  [[nodiscard]] Bound bound_of(std::size_t index, Wide<double> ball) const;
  [[nodiscard]] Wide<double> room_of(const Instruction& instruction) const;
  [[nodiscard]] Wide<double> least_slope() const;
  void study_dip(const Differences::Inputs& at);
  void add_series(const Differences::Inputs& at, Dip<double>& dip);

  const TypedFormula& formula_;
  int phase_;
  SetKind set_;
  Precision precision_;
  bool is_holomorphic_;
  bool reads_prev_;
  std::span<const Instruction> instructions_;
  BigStep step_;
  std::optional<Differences> differences_;
  Evaluation<Wide<double>> rounded_;
  std::vector<Wide<double>> sizes_;
  std::vector<Bound> bounds_;

  std::vector<Wide<double>> kept_;
  Slopes<double> slopes_;
  Bound own_bound_;
  Bound bound_;
  Wide<double> smooth_radius_;
  std::optional<Dip<double>> dip_;
};

}  // namespace escapade
