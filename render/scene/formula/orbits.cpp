#include "render/scene/formula/orbits.h"

namespace escapade {
namespace {

/// Whether |z|^2 is over `square`, however narrowly.
bool is_norm_over(const BigComplex& z, double square) {
  const double rough = norm(narrowed(z.to_wide()));
  if (std::abs(rough - square) > 1e-9 * square) return !(rough <= square);
  BigFloat exact(z.bits());
  mpfr_fmma(exact.get(), z.re().get(), z.re().get(), z.im().get(), z.im().get(), MPFR_RNDN);
  return mpfr_cmp_d(exact.get(), square) > 0;
}

}  // namespace

BigOrbit::BigOrbit(const Iteration& iteration, const BigComplex& point)
    : bailout_norm_(iteration.formula.spec().has_bailout ? squared(iteration.bailout) : 0),
      converge_norm_(squared(iteration.formula.spec().converge)),
      c_(iteration.set == SetKind::julia ? iteration.c.to_big(point.bits()) : point),
      z_(point),
      prev_(point.bits()) {
  const TypedFormula& formula = iteration.formula;
  for (int phase = 0; phase < formula.phases(); ++phase) steps_.push_back(formula.big_step(phase, point.bits()));
  if (iteration.set == SetKind::mandelbrot) {
    BigStep start = formula.big_step(formula.phases(), point.bits());
    if (!start.take(prev_, prev_, c_)) {
      fate_ = OrbitFate::escaped;
      return;
    }
    z_ = start.result();
  }
  judge();
}

void BigOrbit::step() {
  BigStep& step = steps_[count_++ % std::ssize(steps_)];
  if (!step.take(z_, prev_, c_)) {
    fate_ = OrbitFate::escaped;
    return;
  }
  std::swap(prev_, z_);
  z_.assign(step.result());
  judge();
}

void BigOrbit::judge() {
  if (bailout_norm_ > 0 && is_norm_over(z_, bailout_norm_)) {
    fate_ = OrbitFate::escaped;
  } else if (count_ > 0 && converge_norm_ > 0 && !is_norm_over(z_ - prev_, converge_norm_)) {
    fate_ = OrbitFate::converged;
  }
}

TwinOrbit::TwinOrbit(const Iteration& iteration, const BigComplex& point) : bits_(point.bits()) {
  std::vector moves{wide(0), wide(1)};
  if (!iteration.formula.is_holomorphic()) moves.push_back(wide(0, 1));
  for (const Wide<double> move : moves)
    orbits_.emplace_back(iteration, BigComplex(shifted(move, static_cast<std::int32_t>(-bits_)), 2 * bits_) + point);
}

void TwinOrbit::step() {
  for (BigOrbit& each : orbits_) {
    if (each.fate() == OrbitFate::open) each.step();
  }
}

BigComplex TwinOrbit::difference(std::size_t twin) const {
  BigComplex result = orbits_[twin].z() - orbit().z();
  result.shift(bits_);
  return result;
}

BigComplex TwinOrbit::by_im() const { return orbits_.size() > 2 ? difference(2) : by_re() * BigComplex(wide(0, 1), 8); }

RoughOrbits::RoughOrbits(const Iteration& iteration)
    : set_(iteration.set),
      c_(iteration.c.to_complex()),
      bailout_norm_(iteration.formula.spec().has_bailout ? squared(iteration.bailout) : 1e300),
      converge_norm_(squared(iteration.formula.spec().converge)) {
  for (int phase = 0; phase <= iteration.formula.phases(); ++phase)
    steps_.push_back(iteration.formula.rough_step(phase));
}

}  // namespace escapade
