// The channels of the interior. Once a pixel has settled, a few more periods of its orbit give the attracting cycle's
// period and multiplier, and the distance to the edge. docs/looks.md has the formulas.
//
// The orbit is read through a Cursor, which each walker has. It offers
// - `z()`;
// - `is_sharp()`: whether z is known to the full precision of its own size, and not as an offset from something larger;
// - `sharpen()`, which makes it so from now on;
// - `move()`, which takes a step or a skip, and gives its Move.
#pragma once

#include "render/math/channels/settings.h"

namespace escapade {

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot index a std::array.

/// Steps that take an offset delta in z, and d in c, to A delta + B[0] re(d) + B[1] im(d).
template <Hardware T>
struct Move {
  Slope<Wide<T>> a;
  Wide<T> b[2];
  std::uint32_t length;
  bool is_skip;

  template <FormulaStep Step>
  ESCAPADE_HD static Move step_from(const Step& formula, Wide<T> z) {
    return {formula.slope(z), {{{1, 0}, 0}, {{0, 1}, 0}}, 1, false};
  }
};

struct Findings {
  bool has_cycle = false;
  PlaneValues values{};
};

/// The first and second derivatives of a stretch of an orbit, by its start. A skip holds only where its steps are
/// linear, so it adds nothing to the second.
template <Hardware T>
struct Course {
  Slope<Wide<T>> by_z{wide_one<T>(), false};
  /// A move u of the start changes ln |by_z| by re(bend u).
  Wide<T> bend;
  Wide<T> bend_bound;  ///< The sum of the sizes of its terms.
  std::int64_t steps = 0;

  ESCAPADE_HD static Wide<T> real(T part, std::int32_t exponent) { return normalised(Complex<T>{part, 0}, exponent); }
  ESCAPADE_HD static Wide<T> size_of(Wide<T> z) { return real(std::sqrt(norm(z.mantissa)), z.exponent); }

  /// The gradient whose parts are the real parts of these.
  ESCAPADE_HD static Wide<T> gradient(Wide<T> along_re, Wide<T> along_im) {
    return real(along_re.mantissa.re, along_re.exponent) +
           normalised(Complex<T>{0, along_im.mantissa.re}, along_im.exponent);
  }

  /// How the logarithm of a step's slope changes with z.
  ESCAPADE_HD static Wide<T> bend_at(Wide<T> z, int degree) {
    return {scaled(conjugate(z.mantissa), static_cast<T>(degree - 1) / norm(z.mantissa)), -z.exponent};
  }

  /// Takes in the move from z.
  ESCAPADE_HD void take(const Move<T>& move, Wide<T> z, int degree) {
    if (!move.is_skip) {
      Wide<T> added = term(by_z.factor, bend_at(z, degree));
      if (by_z.reflects) added.mantissa = conjugate(added.mantissa);
      bend = bend + added;
      bend_bound = bend_bound + Wide<T>{{quick_root(static_cast<float>(norm(added.mantissa))), 0}, added.exponent};
    }
    by_z = joined(by_z, move.a);
    steps += move.length;
  }

  /// The u for which by_z u + push = u. The course must contract.
  [[nodiscard]] ESCAPADE_HD Wide<T> balance(Wide<T> push) const {
    const Complex<T> slope = narrowed(by_z.factor);
    const Complex<T> rest = Complex<T>{1, 0} - slope;
    return normalised(by_z.reflects ? scaled(push.mantissa + slope * conjugate(push.mantissa), 1 / (1 - norm(slope)))
                                    : scaled(push.mantissa * conjugate(rest), 1 / norm(rest)),
                      push.exponent);
  }
};

/// The same by c. They cost as much again, so they are followed only round a cycle that has been found.
template <Hardware T>
struct CourseByC {
  Wide<T> by_c[2]{};
  Wide<T> bend;  ///< The gradient of ln |by_z| by c.

  ESCAPADE_HD void take(const Move<T>& move, Wide<T> z, int degree) {
    if (!move.is_skip) {
      const Wide<T> own = Course<T>::bend_at(z, degree);
      bend = bend + Course<T>::gradient(term(by_c[0], own), term(by_c[1], own));
    }
    by_c[0] = applied(move.a, by_c[0]) + move.b[0];
    by_c[1] = applied(move.a, by_c[1]) + move.b[1];
  }
};

// NOLINTEND(*-avoid-c-arrays)

template <class Cursor>
class CycleStudy {
 public:
  using Real = typename Cursor::Real;
  using T = Scalar<Real>;

  ESCAPADE_HD CycleStudy(const ChannelSettings& settings, int degree) : settings_(settings), degree_(degree) {}

  /// Looks for a return to an anchor, by Brent's method. The anchor also moves to any point nearer 0, since in a small
  /// minibrot only that one tells a period from the next. It leaves `at_anchor` there.
  ESCAPADE_HD bool find(Cursor& at_anchor, std::int64_t most_steps) {
    Cursor cursor = at_anchor;
    Wide<Real> anchor{{}, -zero_exponent};
    bool is_anchored = false;
    std::int64_t window = 2;
    for (int moves = 0; moves < most_moves && most_steps > 0; ++moves) {
      const Wide<Real> z = cursor.z();
      if (z.exponent > 2) return false;
      const bool is_due = cursor.is_sharp() && (!is_anchored || cycle_.steps >= window);
      if (is_anchored && z.exponent <= anchor.exponent + 2 && closes(off_zero(anchor), z - anchor)) return true;
      if (is_due || (is_anchored && log2_abs(z) < log2_abs(anchor) - T(0.02))) {
        if (is_due) window = 2 * greater(window, cycle_.steps);
        cursor.sharpen();
        at_anchor = cursor;
        anchor = z;
        is_anchored = true;
        cycle_ = Course<T>();
      }
      most_steps -= take(cursor, cycle_);
    }
    return false;
  }

  /// After `find`, for a point of the Mandelbrot set. Its traps catch the multiplier, which is where the point lies in
  /// its component, at any depth.
  [[nodiscard]] ESCAPADE_HD PlaneValues in_component(Cursor at_anchor) const {
    PlaneValues values = of_cycle();
    CourseByC<T> round;
    for (std::int64_t steps = 0; steps < cycle_.steps;) steps += take(at_anchor, round);
    const Wide<T> rise = round.bend + Course<T>::gradient(term(cycle_.bend, cycle_.balance(round.by_c[0])),
                                                          term(cycle_.bend, cycle_.balance(round.by_c[1])));
    const auto room = static_cast<float>(1 - norm(multiplier_));
    settings_.put_slope(wide_from<float>(rise * Course<T>::size_of(cycle_.by_z.factor)),
                        quick_log2(greater(room, 1e-30F)), values);
    Marks marks{{{1, Hit::none}, {1, Hit::none}}};
    catch_at(complex_from<float>(multiplier_), marks);
    put_traps(marks, values);
    return values;
  }

  /// After `find`, for a point of a Julia set, from its start. All of a basin has one cycle, so these come from the way
  /// there. The edge is about as far as a move that the orbit would stretch to the size of the basin; traps forget as
  /// that stretch grows, and so not on the cycle.
  [[nodiscard]] ESCAPADE_HD PlaneValues in_basin(Cursor cursor) const {
    Course<T> way;
    Wide<T> sum = wide_one<T>();  // Of the squares of the derivatives.
    Wide<T> rise;
    Marks marks{{{1, Hit::none}, {1, Hit::none}}};
    std::int64_t end = INT64_MAX;
    for (int moves = 0; moves < most_moves && way.steps < end; ++moves) {
      catch_at(narrowed(wide_from<float>(cursor.z())), marks);
      take(cursor, way);
      const Wide<T> square = Course<T>::real(norm(way.by_z.factor.mantissa), 2 * way.by_z.factor.exponent);
      const Wide<T> before = sum;
      sum = sum + square;
      rise = rise + term(square, Wide<T>{conjugate(way.bend.mantissa), way.bend.exponent});
      const float growth = exp2f(0.25F * lesser(static_cast<float>(log2_abs(sum) - log2_abs(before)), 100.0F));
      for (Mark& mark : marks.of) mark.value = lesser(mul_add(mark.value + trap_floor, growth, -trap_floor), 1.0F);
      // Once the sum has settled, a little more shows the traps the rest of the way, and all of the cycle.
      if (end == INT64_MAX && log2_abs(square) < log2_abs(sum) + 2 * log2_basin() - settled_bits)
        end = way.steps + cycle_.steps + 32;
    }
    PlaneValues values = of_cycle();
    const auto log2_distance = static_cast<float>(log2_basin() - log2_abs(sum) / 2);
    settings_.put_slope({complex_from<float>(rise.mantissa), 0},
                        log2_distance + 0.5F * quick_log2(static_cast<float>(norm(rise.mantissa)) + 1e-30F), values);
    put_traps(marks, values);
    return values;
  }

 private:
  /// A study is not paused, so this bounds its time.
  static constexpr int most_moves = 1 << 15;
  static constexpr int settled_bits = 18;
  /// Of a point, that rounding may have spoilt.
  static constexpr T rounding = std::is_same_v<Real, float>    ? T(0x1p-22)
                                : std::is_same_v<Real, double> ? T(0x1p-50)
                                                               : T(0x1p-40);

  /// 0 itself has no inverse, and a number this small serves as well.
  ESCAPADE_HD static Wide<T> off_zero(Wide<Real> z) {
    constexpr std::int32_t least_exponent = -(1 << 26);
    return z.exponent < least_exponent ? Wide<T>{{1, 0}, least_exponent} : wide_from<T>(z);
  }

  /// Gives the number of steps.
  template <class AnyCourse>
  ESCAPADE_HD std::uint32_t take(Cursor& cursor, AnyCourse& course) const {
    const Wide<T> z = off_zero(cursor.z());
    const Move<T> move = cursor.move(z);
    course.take(move, z, degree_);
    return move.length;
  }

  /// Whether a course that ends `gap` from its anchor proves a cycle: a step of Newton's method must be too short for
  /// the course's bend to undo its contraction.
  ESCAPADE_HD bool closes(Wide<T> anchor, Wide<Real> gap) {
    const Complex<T> slope = narrowed(cycle_.by_z.factor);
    if (cycle_.steps == 0 || !(norm(slope) < 1)) return false;
    const Wide<T> newton = cycle_.balance(wide_from<T>(gap));
    const Wide<T> doubt =
        Course<T>::size_of(newton) + Course<T>::size_of({scaled(anchor.mantissa, rounding), anchor.exponent});
    const T error = narrowed(doubt * cycle_.bend_bound).re;
    const T size = std::sqrt(norm(slope));
    if (!(error < static_cast<T>(4 * degree_) && error * size < lesser(T(0.01), (1 - size) / 4))) return false;
    // The multiplier at the cycle itself. With a reflection, only its size is known there.
    const Complex<T> change = narrowed(cycle_.bend * newton);
    multiplier_ = slope * Complex<T>{1 + change.re, cycle_.by_z.reflects ? 0 : change.im};
    return true;
  }

  /// About the size of the basin round the anchor.
  [[nodiscard]] ESCAPADE_HD T log2_basin() const {
    return lesser(T(0), 1 - log2_abs(cycle_.bend_bound * cycle_.by_z.factor));
  }

  [[nodiscard]] ESCAPADE_HD PlaneValues of_cycle() const {
    PlaneValues values{};
    values[Plane::period] = static_cast<float>(cycle_.steps);
    values[Plane::multiplier] = static_cast<float>(std::sqrt(norm(multiplier_)));
    values[Plane::phase] = turns_of(complex_from<float>(multiplier_));
    return values;
  }

  /// An image keeps its first hit until that has faded, since the later ones all fall on the cycle.
  ESCAPADE_HD void catch_at(Complex<float> z, Marks& marks) const {
    ESCAPADE_UNROLL
    for (int i = 0; i < most_patterns; ++i) {
      const Pattern& pattern = settings_.patterns.slots[i];
      Mark& mark = marks.of[i];
      if (pattern.kind() == PatternKind::trap) mark.value = lesser(mark.value, pattern.outline().distance(z));
      if (pattern.kind() != PatternKind::image_trap || mark.value < 1) continue;
      const float hit = settings_.patterns.stencil.hit(pattern.outline().own(z));
      mark = {hit < 0 ? 1.0F : 0.0F, hit};
    }
  }

  ESCAPADE_HD void put_traps(const Marks& marks, PlaneValues& values) const {
    ESCAPADE_UNROLL
    for (int i = 0; i < most_patterns; ++i)
      values[pattern_plane(i)] = settings_.patterns.slots[i].finish(marks.of[i], marks.of[i], 1, 0);
  }

  const ChannelSettings& settings_;
  int degree_;
  Course<T> cycle_;
  Complex<T> multiplier_{};
};

/// `settled` is where a pixel has got to after `count` steps, and `start` where it began. One that is not known to be
/// interior gets a short look, which finds most cycles that the limit left too little time for.
template <class Cursor>
ESCAPADE_HD Findings study_cycle(const ChannelSettings& settings, int degree, SetKind set, Cursor settled,
                                 const Cursor& start, std::int64_t count, bool is_interior) {
  CycleStudy<Cursor> study(settings, degree);
  if (!study.find(settled, is_interior ? 8 * count + 64 : count / 4)) return {};
  return {true, set == SetKind::mandelbrot ? study.in_component(settled) : study.in_basin(start)};
}

}  // namespace escapade
