// How a pixel of a typed formula goes on where no loop can take it: careful steps, skips, and jumps to other orbits.
#pragma once

#include "render/math/typed/view.h"

namespace escapade {

template <class View>
class TypedSteps {
 public:
  using Pixel = typename View::Pixel;
  using Real = typename View::Real;
  using Own = typename View::Own;
  using Form = typename OffsetStep<Real>::Form;

  /// Gives a pixel its z0. Its place must be set.
  ESCAPADE_HD static void start(const View& view, Pixel& pixel) {
    auto& state = pixel.state;
    state.footing = !View::is_perturbed ? Footing::own : view.table.split_rows > 0 ? Footing::split : Footing::offset;
    if constexpr (View::Tracking::active) {
      const Patterns& patterns = view.channel_settings.patterns;
      state.tracker.trail.marks = {{patterns.slots[0].start(), patterns.slots[1].start()}};
    }
    const StepCode& code = view.code.steps[view.phases];
    const Instruction& result = view.code.instructions[code.first + code.length - 1];
    if (view.set == SetKind::julia || result.op == Op::c) {
      state.z = wide_from<Own>(View::is_perturbed ? view.offset_of(pixel) : normalised(pixel.place));
      if constexpr (View::Tracking::active) {
        state.tracker.slope[0] = unit(0);
        if (view.columns == 2) state.tracker.slope[1] = unit(1);
      }
    } else if (result.op != Op::constant) {
      pixel = after_start(view, pixel);
    } else if (!View::is_perturbed) {
      state.z = view.own_code.constants[result.place];
    }
    if constexpr (View::is_perturbed) {
      state.row = first_row;
      const Row<Real>& row = view.table.rows[first_row];
      const Wide<Real> offset = wide_from<Real>(state.z);
      if (state.footing == Footing::split) state.z = state.z - wide_from<Own>(linear_part(view, pixel, first_row));
      if (!has_escaped(view, row, row.point + offset, offset)) return;
      leave_reference(view, pixel);
    } else if (view.bailout_norm == 0 || !View::exceeds(state.z, view.bailout_norm)) {
      return;
    }
    view.record(pixel, true, {}, false);
  }

  /// One step. It is long and rare, so it is apart from the loops and takes the pixel by value.
  ESCAPADE_HD_ONCE static Pixel after_careful_step(const View& view, Pixel pixel, Interest interest) {
    careful_step(view, pixel, interest);
    return pixel;
  }

  /// Says how an offset was stepped.
  ESCAPADE_HD static Form careful_step(const View& view, Pixel& pixel, Interest interest) {
    auto& state = pixel.state;
    if (state.footing == Footing::own && own_step(view, pixel, interest)) return Form::plain;
    if constexpr (View::is_perturbed) return offset_step(view, pixel, interest);
    return Form::plain;
  }

  /// Moves an offset to the orbit that it is nearest to, or to its own footing once no orbit is near.
  ESCAPADE_HD static void find_footing(const View& view, Pixel& pixel) {
    auto& state = pixel.state;
    const TypedTable<Real>& table = view.table;
    if (state.footing == Footing::split && state.row + 1 >= first_row + table.split_rows) join(view, pixel);
    if (state.footing != Footing::offset) return;
    if (const std::uint32_t index = table.rows[state.row].jump; index != 0) {
      const Jump<Real>& jump = table.jumps[index];
      const Wide<Real> offset = wide_from<Real>(state.z);
      // |gap + offset| < |offset|, in a form that holds however small the gap is.
      if (jump.is_forced || (conjugate(jump.gap.mantissa) * (jump.gap + shifted(offset, 1)).mantissa).re < 0) {
        state.z = wide_from<Own>(jump.gap + offset);
        state.prev = wide_from<Own>(jump.gap_before + wide_from<Real>(state.prev));
        state.row = jump.row;
        view.look_for_landmark(pixel);
      }
    }
    const Row<Real>& row = table.rows[state.row];
    if (row.is_end || is_large(state.z.exponent, row.point)) leave_reference(view, pixel);
  }

  /// The longest skip that holds. False if none does.
  ESCAPADE_HD static bool skip(const View& view, Pixel& pixel, Interest interest, std::int64_t room) {
    auto& state = pixel.state;
    const TypedTable<Real>& table = view.table;
    const StepInputs<Wide<Real>> offsets = view.offsets_of(pixel);
    const int level =
        table.skip_level(state.row, greater(offsets.z.exponent, offsets.prev.exponent) + view.tolerance_bits,
                         offsets.c.exponent + view.tolerance_bits, room);
    if (level == 0) return false;
    const std::uint32_t index = table.skip_index(state.row, level);
    const Slopes<Real>& slopes = table.skip_slopes[index];
    state.z = wide_from<Own>(applied(slopes, offsets));
    if (view.reads_prev) state.prev = wide_from<Own>(applied(table.skip_prev_slopes[index], offsets));
    state.row += 1U << level;
    view.count_steps(pixel, 1U << level);
    state.stride = wide_from<float>(table.rows[state.row].stride);
    if constexpr (View::Tracking::active) {
      TypedTracker& tracker = state.tracker;
      for (int i = 0; interest.in_derivative && i < view.columns; ++i) {
        const StepInputs<Wide<float>> moves = moves_of<float>(view, tracker, i, interest);
        tracker.slope[i] = applied(slopes, moves);
        tracker.prev_slope[i] = view.reads_prev ? applied(table.skip_prev_slopes[index], moves) : Wide<float>{};
      }
      if (interest.in_patterns) {
        const Row<Real>& last = table.rows[state.row - 1];
        tracker.trail = {
            view.channel_settings.patterns.after(tracker.trail.marks, table.skips[index].trace, 1U << level),
            Trail::within_reach(wide_from<float>(last.before)), Trail::within_reach(wide_from<float>(last.point))};
      }
    }
    return true;
  }

  /// One skip or careful step, for a walk that has no loops.
  ESCAPADE_HD_ONCE static Pixel after_move(const View& view, Pixel pixel, Interest interest, std::int64_t room) {
    if (!(View::is_perturbed && pixel.state.footing == Footing::offset && skip(view, pixel, interest, room)))
      pixel = after_careful_step(view, pixel, interest);
    if (View::is_perturbed && pixel.ending == Ending::none) find_footing(view, pixel);
    return pixel;
  }

 private:
  ESCAPADE_HD static Wide<float> unit(int column) {
    return {{column == 0 ? 1.0F : 0.0F, column == 0 ? 0.0F : 1.0F}, 0};
  }

  /// From a sixteenth on, an offset is no more precise than z itself.
  template <class T>
  ESCAPADE_HD static bool is_large(std::int32_t offset_exponent, Wide<T> z) {
    return offset_exponent >= greater(z.exponent, 0) - 4;
  }

  template <class T>
  ESCAPADE_HD static StepInputs<Wide<T>> moves_of(const View& view, const TypedTracker& tracker, int column,
                                                  Interest interest) {
    return {wide_from<T>(tracker.slope[column]), view.reads_prev ? wide_from<T>(tracker.prev_slope[column]) : Wide<T>{},
            interest.set == SetKind::mandelbrot ? wide_from<T>(unit(column)) : Wide<T>{}};
  }

  /// `tangent` takes the moves of a step's inputs to that of its result.
  template <class T, class Tangent>
  ESCAPADE_HD static void follow([[maybe_unused]] const View& view, [[maybe_unused]] Pixel& pixel,
                                 [[maybe_unused]] Interest interest, [[maybe_unused]] Wide<T> z,
                                 [[maybe_unused]] const Tangent& tangent) {
    if constexpr (View::Tracking::active) {
      TypedTracker& tracker = pixel.state.tracker;
      const int columns = interest.in_derivative ? view.columns : 0;
      ESCAPADE_NO_UNROLL
      for (int i = 0; i < columns; ++i) {
        const Wide<T> next = tangent(moves_of<T>(view, tracker, i, interest));
        tracker.prev_slope[i] = tracker.slope[i];
        tracker.slope[i] = wide_from<float>(next);
      }
      if (interest.in_patterns) view.visit(pixel, wide_from<float>(z));
    }
  }

  ESCAPADE_HD static Operand<Own> own_result(const View& view, int phase, const StepInputs<Wide<Own>>& values,
                                             const StepInputs<Wide<Own>>& moves, Extra extra) {
    return CarefulStep<Own>::take(view.own_code, phase, nullptr,
                                  {{values.z, {}, moves.z}, {values.prev, {}, moves.prev}, {values.c, {}, moves.c}},
                                  extra)
        .z;
  }

  /// For a start that depends on c.
  ESCAPADE_HD_ONCE static Pixel after_start(const View& view, Pixel pixel) {
    const Interest interest{view.interest().in_derivative, false, view.set};
    const StepInputs<Wide<Own>> values{{}, {}, normalised(view.c_of(pixel))};
    if constexpr (View::is_perturbed) {
      const OffsetStep<Real> step(view.code, view.table, view.phases, 0, {{}, {}, wide_from<Real>(values.c)},
                                  view.offsets_of(pixel));
      pixel.state.z = wide_from<Own>(step.offset);
    } else {
      pixel.state.z = own_result(view, view.phases, values, {}, Extra::nothing).value;
    }
    follow<Own>(view, pixel, interest, {}, [&](const StepInputs<Wide<Own>>& moves) {
      return own_result(view, view.phases, values, moves, Extra::tangent).extra;
    });
    return pixel;
  }

  /// False if the step ends so near the asymptote that it must be taken as an offset from that.
  ESCAPADE_HD static bool own_step(const View& view, Pixel& pixel, Interest interest) {
    auto& state = pixel.state;
    const StepInputs<Wide<Own>> values{state.z, state.prev, normalised(view.c_of(pixel))};
    const Wide<Own> next = own_result(view, state.phase, values, {}, Extra::nothing).value;
    if (View::is_perturbed && norm(narrowed(next) - view.asymptote) <= view.asymptote_norm()) return false;
    follow<Own>(view, pixel, interest, state.z, [&](const StepInputs<Wide<Own>>& moves) {
      return own_result(view, state.phase, values, moves, Extra::tangent).extra;
    });
    state.prev = state.z;
    state.z = next;
    view.count_steps(pixel, 1);
    view.judge(pixel);
    if (pixel.ending == Ending::none) view.look_for_landmark(pixel);
    return true;
  }

  ESCAPADE_HD static Form offset_step(const View& view, Pixel& pixel, Interest interest) {
    auto& state = pixel.state;
    const bool was_own = state.footing == Footing::own;
    const bool was_split = state.footing == Footing::split;
    const StepInputs<Wide<Real>> rests{wide_from<Real>(state.z), wide_from<Real>(state.prev), {}};
    if (was_split) join(view, pixel);
    if (was_own) state.row = view.table.asymptote_row;
    const Row<Real>& row = view.table.rows[state.row];
    StepInputs<Wide<Real>> offsets = view.offsets_of(pixel);
    const StepInputs<Wide<Real>> values{was_own ? offsets.z : row.point + offsets.z, row.before + offsets.prev,
                                        normalised(complex_from<Real>(view.c_of(pixel)))};
    if (was_own) offsets.z = values.z - row.point;
    const OffsetStep<Real> step(view.code, view.table, state.phase, state.row, values, offsets);
    follow<Real>(view, pixel, interest, values.z,
                 [&step](const StepInputs<Wide<Real>>& moves) { return step.tangent(moves); });

    const Row<Real>& next = view.table.rows[++state.row];
    view.count_steps(pixel, 1);
    Wide<Real> offset = step.offset;
    state.footing = Footing::offset;
    state.prev = wide_from<Own>(offsets.z);
    if (was_split && step.form != Form::plain) {
      const Wide<Real> rest = applied(view.table.dips[row.dip].slopes, rests) + step.bend;
      offset = linear_part(view, pixel, state.row) + rest;
      // Once the rest is as large as the whole, there is nothing left to protect.
      if (rest.exponent + 2 < offset.exponent) {
        state.footing = Footing::split;
        state.z = wide_from<Own>(rest);
        state.prev = wide_from<Own>(rests.z);
      }
    }
    if (state.footing == Footing::offset) state.z = wide_from<Own>(offset);

    const bool is_far = is_large(offset.exponent, step.value) || is_large(offset.exponent, next.point);
    const Wide<Real> change = offset - offsets.z;
    const Wide<Real> stride = is_far || was_own ? step.value - values.z : next.stride + change;
    const bool escapes = has_escaped(view, next, step.value, offset);
    const bool converges =
        view.converge_norm > 0 && !is_beyond(next.stride, next.converge_margin, stride, change, view.converge_norm);
    if (is_far || escapes || converges) {
      // Near a pole, the value that the operands gave is far more precise than the point plus the offset.
      state.footing = Footing::own;
      state.z = wide_from<Own>(step.value);
      state.prev = wide_from<Own>(values.z);
      state.row = 0;
    }
    view.record(pixel, escapes, wide_from<float>(stride), converges);
    if (was_own && pixel.ending == Ending::none) view.look_for_landmark(pixel);
    return step.form;
  }

  /// Whether |value|^2 is over `square`. The value is `point` plus `offset`, and `margin` is the point's own excess.
  ESCAPADE_HD static bool is_beyond(Wide<Real> point, Wide<Real> margin, Wide<Real> value, Wide<Real> offset,
                                    Own square) {
    if (offset.exponent + 4 > point.exponent) return View::exceeds(wide_from<Own>(value), square);
    return (margin + real_part(conjugate(point + value) * offset)).mantissa.re > 0;
  }

  ESCAPADE_HD static bool has_escaped(const View& view, const Row<Real>& row, Wide<Real> value, Wide<Real> offset) {
    return value.exponent >= infinite_exponent ||
           (view.bailout_norm > 0 && is_beyond(row.point, row.escape_margin, value, offset, view.bailout_norm));
  }

  ESCAPADE_HD static Wide<Real> linear_part(const View& view, const Pixel& pixel, std::uint32_t row) {
    return view.table.linear_parts[row](view.offset_of(pixel));
  }

  /// Makes a split offset whole.
  ESCAPADE_HD static void join(const View& view, Pixel& pixel) {
    auto& state = pixel.state;
    state.z = state.z + wide_from<Own>(linear_part(view, pixel, state.row));
    state.prev = state.prev + wide_from<Own>(linear_part(view, pixel, state.row - 1));
    state.footing = Footing::offset;
  }

  ESCAPADE_HD static void leave_reference(const View& view, Pixel& pixel) {
    auto& state = pixel.state;
    if (state.footing == Footing::split) join(view, pixel);
    const Row<Real>& row = view.table.rows[state.row];
    state.z = wide_from<Own>(row.point) + state.z;
    state.prev = wide_from<Own>(row.before) + state.prev;
    state.row = 0;
    state.footing = Footing::own;
  }
};

}  // namespace escapade
