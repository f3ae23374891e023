// Plain iteration of a typed formula, by the counting rule of docs/formulas.md.
#pragma once

#include "render/scene/formula/typed_formula.h"

namespace escapade {

enum class OrbitFate : std::uint8_t { open, escaped, converged };

/// A formula in one of its planes.
struct Iteration {
  const TypedFormula& formula;
  SetKind set;
  Point c;  ///< Of a Julia set.
  double bailout;
};

/// In numbers of any length.
class BigOrbit {
 public:
  /// From a point of the plane, in that point's precision.
  BigOrbit(const Iteration& iteration, const BigComplex& point);

  /// The fate must be open.
  void step();

  [[nodiscard]] OrbitFate fate() const { return fate_; }
  [[nodiscard]] std::int64_t count() const { return count_; }
  /// After a step that was not finite, it is still the point before.
  [[nodiscard]] const BigComplex& z() const { return z_; }

 private:
  void judge();

  std::vector<BigStep> steps_;
  double bailout_norm_;
  double converge_norm_;
  BigComplex c_;
  BigComplex z_;
  BigComplex prev_;
  std::int64_t count_ = 0;
  OrbitFate fate_ = OrbitFate::open;
};

/// An orbit with its derivative by the point, which is the difference to two twins. They have twice the bits.
class TwinOrbit {
 public:
  TwinOrbit(const Iteration& iteration, const BigComplex& point);

  /// Its fate must be open.
  void step();

  [[nodiscard]] const BigOrbit& orbit() const { return orbits_[0]; }
  [[nodiscard]] BigComplex by_re() const { return difference(1); }
  [[nodiscard]] BigComplex by_im() const;

 private:
  [[nodiscard]] BigComplex difference(std::size_t twin) const;

  long bits_;
  std::vector<BigOrbit> orbits_;
};

/// In doubles, for a quick look at many points.
class RoughOrbits {
 public:
  struct End {
    OrbitFate fate;
    int count;
    Complex<double> z;
  };

  explicit RoughOrbits(const Iteration& iteration);

  [[nodiscard]] End end_of(Complex<double> point, int limit) {
    return end_of(point, limit, [](Evaluation<Complex<double>>&) { return true; });
  }

  /// `visit` sees each step once it is taken, the start included, and says whether to go on.
  template <class Visit>
  End end_of(Complex<double> point, int limit, const Visit& visit) {
    StepInputs<Complex<double>> at{point, {}, set_ == SetKind::julia ? c_ : point};
    if (set_ == SetKind::mandelbrot) {
      at.z = steps_.back().take(at);
      visit(steps_.back());
      // A power that is not whole takes a logarithm, which a double does not have of 0.
      if (norm(at.z) == 0) at.z.re = 1e-100;
    }
    for (int count = 0;; ++count) {
      if (!(norm(at.z) <= bailout_norm_)) return {OrbitFate::escaped, count, at.z};
      if (count > 0 && norm(at.z - at.prev) < converge_norm_) return {OrbitFate::converged, count, at.z};
      Evaluation<Complex<double>>& step = steps_[count % (steps_.size() - 1)];
      at = {step.take(at), at.z, at.c};
      if (count == limit || !visit(step)) return {OrbitFate::open, count, at.prev};
    }
  }

 private:
  std::vector<Evaluation<Complex<double>>> steps_;
  SetKind set_;
  Complex<double> c_;
  double bailout_norm_;
  double converge_norm_;
};

}  // namespace escapade
