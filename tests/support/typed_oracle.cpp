#include "tests/support/typed_oracle.h"
#include "render/scene/formula/orbits.h"

#include <mpc.h>

#include <deque>

namespace escapade::testing {
namespace {

class Mpc {
 public:
  explicit Mpc(long bits) {
    mpc_init2(value_, bits);
    mpc_set_ui(value_, 0, MPC_RNDNN);
  }
  Mpc(const Mpc&) = delete;
  Mpc& operator=(const Mpc&) = delete;
  ~Mpc() { mpc_clear(value_); }

  operator mpc_ptr() { return value_; }  // NOLINT(*-explicit-*)
  mpfr_ptr re() { return mpc_realref(value_); }
  mpfr_ptr im() { return mpc_imagref(value_); }

  void set(const std::string& re_text, const std::string& im_text) {
    mpfr_set_str(re(), re_text.c_str(), 10, MPFR_RNDN);
    mpfr_set_str(im(), im_text.c_str(), 10, MPFR_RNDN);
  }

  /// MPC takes for ever to round parts of very different sizes, and one so far below the other changes nothing.
  void drop_dust() {
    if (!mpfr_regular_p(re()) || !mpfr_regular_p(im())) return;
    const long gap = mpfr_get_exp(re()) - mpfr_get_exp(im());
    if (std::abs(gap) > 4 * mpfr_get_prec(re())) mpfr_set_zero(gap > 0 ? im() : re(), 1);
  }

  bool is_below(long exponent) {
    const auto is_part_below = [exponent](mpfr_ptr part) {
      return mpfr_zero_p(part) || (mpfr_regular_p(part) && mpfr_get_exp(part) <= exponent);
    };
    return is_part_below(re()) && is_part_below(im());
  }

 private:
  mpc_t value_;
};

class MpcStep {
 public:
  MpcStep(const Graph& graph, const Parameters& parameters, long bits) : nodes_(graph.nodes) {
    for (const Node& node : nodes_) {
      Mpc& value = values_.emplace_back(bits);
      if (node.op != Op::constant) continue;
      if (node.atom == Atom::number) value.set(node.text, "0");
      if (node.atom == Atom::i) value.set("0", "1");
      if (node.atom == Atom::pi) mpfr_const_pi(value.re(), MPFR_RNDN);
      if (node.atom == Atom::parameter)
        value.set(parameters.at(node.text).re.text(), parameters.at(node.text).im.text());
    }
  }

  /// Null if some value is not finite.
  Mpc* take(Mpc& z, Mpc& prev, Mpc& c) {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const Node& node = nodes_[i];
      if (node.op == Op::constant) continue;
      Mpc& a = has_operand(node.op) ? values_[node.a] : node.op == Op::z ? z : node.op == Op::c ? c : prev;
      if ((node.op == Op::exp || is_wave(node.op)) && !a.is_below(1 << 14)) return nullptr;
      operate(node.op, values_[i], a, values_[node.b]);
      values_[i].drop_dust();
      if (!values_[i].is_below(1 << 26)) return nullptr;
    }
    return &values_.back();
  }

 private:
  static void operate(Op op, Mpc& result, Mpc& a, Mpc& b) {
    constexpr mpc_rnd_t both = MPC_RNDNN;
    if (mpfr_zero_p(a.im())) mpfr_set_zero(a.im(), 1);
    switch (op) {
      case Op::add: mpc_add(result, a, b, both); break;
      case Op::subtract: mpc_sub(result, a, b, both); break;
      case Op::multiply: mpc_mul(result, a, b, both); break;
      case Op::divide: mpc_div(result, a, b, both); break;
      case Op::negate: mpc_neg(result, a, both); break;
      case Op::conj: mpc_conj(result, a, both); break;
      case Op::re: mpc_set_fr(result, a.re(), both); break;
      case Op::im: mpc_set_fr(result, a.im(), both); break;
      case Op::exp: mpc_exp(result, a, both); break;
      case Op::sqrt: mpc_sqrt(result, a, both); break;
      case Op::sin: mpc_sin(result, a, both); break;
      case Op::cos: mpc_cos(result, a, both); break;
      case Op::log: mpc_cmp_si(a, 0) == 0 ? mpc_set_d(result, -1e8, both) : mpc_log(result, a, both); break;
      default: mpc_set(result, a, both);
    }
    if (op != Op::abs) return;
    mpfr_abs(result.re(), result.re(), MPFR_RNDN);
    mpfr_abs(result.im(), result.im(), MPFR_RNDN);
  }

  const std::vector<Node>& nodes_;
  std::deque<Mpc> values_;
};

}  // namespace

std::int64_t typed_count(const Scene& scene, const BigFloat& re, const BigFloat& im,
                         std::vector<std::complex<double>>* orbit) {
  const TypedFormula& formula = *scene.formula.typed();
  const FormulaSpec& spec = formula.spec();
  const long bits = re.bits();
  std::deque<MpcStep> steps;
  for (int phase = 0; phase <= formula.phases(); ++phase)
    steps.emplace_back(formula.graph(phase), spec.parameters, bits);
  Mpc z(bits);
  Mpc prev(bits);
  Mpc c(bits);
  Mpc stride(bits);
  BigFloat square(bits);
  c.set(scene.c.re.text(), scene.c.im.text());
  mpc_set_fr_fr(scene.set == SetKind::julia ? z : c, re.get(), im.get(), MPC_RNDNN);
  const auto compared = [&square](Mpc& value, double radius) {
    mpfr_fmma(square.get(), value.re(), value.re(), value.im(), value.im(), MPFR_RNDN);
    return mpfr_cmp_d(square.get(), radius * radius);
  };
  for (std::int64_t n = 0; n <= scene.iterations.value_or(0); ++n) {
    if (n > 0 || scene.set == SetKind::mandelbrot) {
      Mpc* const next = steps[n == 0 ? formula.phases() : (n - 1) % formula.phases()].take(z, prev, c);
      if (next == nullptr) return n;
      mpc_set(prev, z, MPC_RNDNN);
      mpc_set(z, *next, MPC_RNDNN);
    }
    if (orbit != nullptr) orbit->emplace_back(mpfr_get_d(z.re(), MPFR_RNDN), mpfr_get_d(z.im(), MPFR_RNDN));
    if (spec.has_bailout && compared(z, scene.bailout) > 0) return n;
    mpc_sub(stride, z, prev, MPC_RNDNN);
    if (n > 0 && spec.converge > 0 && compared(stride, spec.converge) < 0) return n;
  }
  return -1;
}

}  // namespace escapade::testing
