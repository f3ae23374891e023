#include "render/reference/typed/step_study.h"

#include <algorithm>

namespace escapade {
namespace {

/// No offset is ever this large.
const Wide<double> boundless{{1, 0}, 1 << 24};

/// Where the terms of the slope are this many bits larger than their sum, a quick step would lose too much.
int dip_bits(Precision precision) { return precision == Precision::float32 ? 4 : 8; }

/// The exponents within which a quick step can hold a row's numbers.
int quick_range(Precision precision) { return precision == Precision::float32 ? 16 : 100; }

Wide<double> ratio(Wide<double> a, Wide<double> b) { return is_zero(b) ? boundless : quotient(a, b); }

bool cancels(Wide<double> terms, Wide<double> sum, int bits) {
  return !is_zero(terms) && (is_zero(sum) || is_smaller(shifted(sum, bits), terms));
}

}  // namespace

Wide<double> Bound::reach_within(Wide<double> room) const {
  return least_of({ratio(halved(room), gain), sqrt_of(ratio(halved(room), bend))});
}

StepStudy::StepStudy(const TypedFormula& formula, int phase, SetKind set, Precision precision, long bits)
    : formula_(formula),
      phase_(phase),
      set_(set),
      precision_(precision),
      is_holomorphic_(formula.graph(phase).is_holomorphic()),
      reads_prev_(formula.has(Op::zprev)),
      instructions_(formula.instructions(phase)),
      step_(formula.big_step(phase, bits)),
      rounded_(instructions_, [&formula](int place) { return formula.constants()[place]; }),
      sizes_(instructions_.size()),
      bounds_(instructions_.size()),
      kept_(formula.row_length()) {}

Differences& StepStudy::differences() {
  if (!differences_) differences_.emplace(formula_, phase_, step_.bits());
  return *differences_;
}

bool StepStudy::take(const Differences::Inputs& at) {
  if (!step_.take(at.z, at.prev, at.c)) return false;
  keep_values();
  slopes_ = {slope_by(Op::z), set_ == SetKind::mandelbrot ? slope_by(Op::c) : Map{},
             reads_prev_ ? slope_by(Op::zprev) : Map{}};
  own_bound_ = bound_for({}, {});
  dip_.reset();
  const Wide<double> slope = most_gain(slopes_.by_z) + most_gain(slopes_.by_prev);
  if (cancels(own_bound_.gain, slope, dip_bits(precision_))) study_dip(at);
  // A skip never holds for a larger offset than this, and the bound must hold that far.
  const Wide<double> ball = shifted(least_of({wide(1), ratio(least_slope(), own_bound_.bend)}), -20);
  bound_ = bound_for(wide(set_ == SetKind::mandelbrot ? 1 : 0), ball);
  smooth_radius_ = boundless;
  for (const Instruction& instruction : instructions_) {
    if (!has_operand(instruction.op) || is_linear(instruction.op) || instruction.op == Op::multiply) continue;
    smooth_radius_ = least_of({smooth_radius_, bounds_[instruction.b].reach_within(room_of(instruction))});
  }
  return true;
}

void StepStudy::keep_values() {
  for (int i = 0; i < std::ssize(instructions_); ++i) {
    const auto& [op, slot, is_real, a, b, place] = instructions_[i];
    if (op != Op::constant) {
      Wide<double>* const kept = &kept_[place];
      kept[kept_value] = step_.value(i).to_wide();
      if (is_wave(op)) kept[kept_slope] = step_.slope(i).to_wide();
      if (op == Op::abs || has_cut(op)) kept[kept_im] = step_.value(a).im().to_wide();
      if (op == Op::abs) kept[kept_re] = step_.value(a).re().to_wide();
      rounded_.set(i, kept[kept_value], is_wave(op) ? kept[kept_slope] : Wide<double>{});
    }
    sizes_[i] = modulus(rounded_.value(i));
  }
}

Map StepStudy::slope_by(Op input) {
  const auto column = [&](Wide<double> move) {
    const auto share = [&](Op op) { return op == input ? move : Wide<double>{}; };
    return rounded_.tangent_of({share(Op::z), share(Op::zprev), share(Op::c)});
  };
  return is_holomorphic_ ? map_of(column(wide(1)), {}) : map_with_columns(column(wide(1)), column(wide(0, 1)));
}

Bound StepStudy::bound_for(Wide<double> c_gain, Wide<double> ball) {
  for (std::size_t i = 0; i < instructions_.size(); ++i) {
    const Op op = instructions_[i].op;
    bounds_[i] = has_operand(op) ? bound_of(i, ball)
                                 : Bound{op == Op::constant ? wide(0)
                                         : op == Op::c      ? c_gain
                                                            : wide(1)};
  }
  return bounds_.back();
}

Bound StepStudy::bound_of(std::size_t index, Wide<double> ball) const {
  const Instruction& instruction = instructions_[index];
  const Bound& a = bounds_[instruction.a];
  const Bound& b = bounds_[instruction.b];
  const Wide<double> size = sizes_[index];
  const Wide<double> a_size = sizes_[instruction.a];
  const Wide<double> b_size = sizes_[instruction.b];
  const auto through = [&a](Wide<double> slope, Wide<double> curvature) {
    return Bound{slope * a.gain, slope * a.bend + halved(curvature) * a.gain * a.gain};
  };
  switch (instruction.op) {
    case Op::add:
    case Op::subtract: return {a.gain + b.gain, a.bend + b.bend};
    case Op::multiply:
      return {a_size * b.gain + b_size * a.gain, (a_size + a.gain * ball) * b.bend + (b_size + b.gain * ball) * a.bend +
                                                     a.gain * b.gain + a.bend * b.bend * ball * ball};
    case Op::divide: {
      const Wide<double> gain = ratio(a.gain + size * b.gain, b_size);
      return {gain, ratio(a.bend + size * b.bend + gain * b.gain, b_size)};
    }
    case Op::exp: return through(size, size);
    case Op::log: return through(ratio(wide(1), a_size), ratio(wide(1), a_size * a_size));
    case Op::sqrt: return through(ratio(wide(0.5), size), ratio(wide(0.25), size * a_size));
    case Op::sin:
    case Op::cos: return through(modulus(kept_[instruction.place + kept_slope]), size + wide(1));
    default: return a;
  }
}

/// How far the last operand may move in a quick step.
Wide<double> StepStudy::room_of(const Instruction& instruction) const {
  const Wide<double>* const kept = &kept_[instruction.place];
  const bool has_im = !instructions_[instruction.a].is_real;
  if (instruction.op == Op::abs)
    return halved(least_of({abs_of(kept[kept_re]), has_im ? abs_of(kept[kept_im]) : boundless}));
  if (instruction.op == Op::divide) return shifted(sizes_[instruction.b], -2);
  if (!has_cut(instruction.op)) return wide(0.125);
  const bool faces_cut = has_im && rounded_.value(instruction.a).mantissa.re < 0;
  return least_of({shifted(sizes_[instruction.a], -3), faces_cut ? halved(abs_of(kept[kept_im])) : boundless});
}

/// The least that the step stretches any offset of its state.
Wide<double> StepStudy::least_slope() const {
  if (!reads_prev_) return least_gain(slopes_.by_z);
  return least_gain(slopes_.by_prev) / (wide(1) + most_gain(slopes_.by_z) + most_gain(slopes_.by_prev));
}

Dip<double> StepStudy::forced_dip() const {
  const Wide<double> reach = ratio(shifted(own_bound_.gain, -2), own_bound_.bend);
  return dip_.value_or(Dip<double>{slopes_, reach.exponent, zero_exponent, {}});
}

void StepStudy::study_dip(const Differences::Inputs& at) {
  const auto exact = [](const std::optional<BigComplex>& slope) { return slope ? slope->to_wide() : Wide<double>{}; };
  // A double has bits to spare for the slight dips of a float.
  if (precision_ != Precision::float32 || cancels(own_bound_.gain, most_gain(slopes_.by_z), 20)) {
    const Wide<double> by_re = exact(differences().slope(at, Op::z, {1, 0}));
    slopes_.by_z =
        is_holomorphic_ ? map_of(by_re, {}) : map_with_columns(by_re, exact(differences().slope(at, Op::z, {0, 1})));
  }
  for (int i = 0; i < std::ssize(instructions_); ++i) {
    if (instructions_[i].op != Op::abs) continue;
    kept_[instructions_[i].place + kept_by_re] = exact(differences().slope_by_node(at, i, {1, 0}));
    kept_[instructions_[i].place + kept_by_im] = exact(differences().slope_by_node(at, i, {0, 1}));
  }
  dip_ = forced_dip();
  if (is_holomorphic_ && !reads_prev_ && dip_) add_series(at, *dip_);
}

/// For a multiple critical point that the writing hides, as in z^3 - 3 z^2 + 3 z.
void StepStudy::add_series(const Differences::Inputs& at, Dip<double>& dip) {
  Evaluation<Wide<double>> beside = rounded_;
  const Wide<double> spacing = shifted(Wide<double>{{1, 0}, std::min(dip.reach, 0)}, -20);
  beside.take({at.z.to_wide() + spacing, {}, at.c.to_wide()});
  const Wide<double> second = halved(beside.tangent_of({wide(1), {}, {}}) - plain_part(slopes_.by_z)) / spacing;
  if (!cancels(own_bound_.bend, modulus(second), dip_bits(precision_))) return;
  const auto coefficients = differences().series(at, series_terms + 3);
  if (!coefficients) return;
  std::copy_n(coefficients->begin() + 2, series_terms - 1, dip.series);
  // It serves while the terms that it lacks are smaller than the remainder's rounding.
  const double log2_rounding = log2_abs(own_bound_.bend) - (precision_ == Precision::float32 ? 24 : 53);
  double reach = dip.reach;
  for (const int k : {series_terms + 1, series_terms + 2})
    reach = std::min(reach, (log2_rounding - log2_abs((*coefficients)[k])) / (k - 2));
  dip.series_reach = static_cast<std::int32_t>(std::floor(reach));
}

Wide<double> StepStudy::quick_limit() const {
  const auto is_out_of_range = [range = quick_range(precision_)](Wide<double> size) {
    return !is_zero(size) && std::abs(size.exponent) > range;
  };
  if (dip_ || is_out_of_range(own_bound_.gain) || std::ranges::any_of(sizes_, is_out_of_range)) return {};
  return least_of(
      {smooth_radius_, is_zero(own_bound_.gain) ? wide(0) : ratio(shifted(own_bound_.gain, -2), own_bound_.bend)});
}

Wide<double> StepStudy::linear_radius() const {
  if (is_zero(least_slope())) return {};
  return least_of({wide(1), smooth_radius_, ratio(least_slope(), own_bound_.bend), ratio(least_slope(), bound_.bend)});
}

std::optional<NearCut> StepStudy::near_cut(Wide<double> spread) {
  for (const Instruction& instruction : instructions_) {
    if (!has_cut(instruction.op) || instructions_[instruction.a].is_real ||
        rounded_.value(instruction.a).mantissa.re >= 0)
      continue;
    const Wide<double> size = sizes_[instruction.a];
    Wide<double> margin = kept_[instruction.place + kept_im];
    const bool is_near =
        margin.exponent < size.exponent - 24 || is_smaller(margin, bounds_[instruction.a].gain * spread);
    if (!is_near || margin.exponent > size.exponent - 6) continue;
    if (is_zero(margin)) margin = shifted(size, static_cast<std::int32_t>(64 - step_.bits()));
    const auto rise = [&](Wide<double> move) {
      rounded_.tangent_of({move, {}, {}});
      return imaginary_part(rounded_.move(instruction.a));
    };
    const Wide<double> gradient = rise(wide(1)) + times_i(rise(wide(0, 1)));
    if (!is_zero(gradient)) return NearCut{twice(margin) / conjugate(gradient)};
  }
  return std::nullopt;
}

}  // namespace escapade
