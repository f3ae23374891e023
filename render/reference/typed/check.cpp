#include "render/reference/typed/check.h"

#include <algorithm>
#include <numbers>
#include <random>

#include "render/math/typed/single_steps.h"

namespace escapade {
namespace {

constexpr int most_probes = 64;
constexpr int least_probes = 12;
/// In chaos, one pixel can look stable by chance.
constexpr int most_wrong = 1;
constexpr int most_plain_orbits = 6;
constexpr std::int64_t most_moves_of_one = 1 << 16;
/// Noise is this many bits more than a rounding.
constexpr int noise_bits = 2;

template <class Real>
class Check {
 public:
  Check(const TypedReference& reference, std::int64_t limit, const Watcher& watcher)
      : reference_(reference), need_(reference.made_for()), code_(reference.iteration()), watcher_(watcher) {
    need_.iterations = limit;
    view_ = reference.view_for<View>(need_, reference.block().data());
    view_.code = code_.code<Real>(code_.bytes().data());
    view_.own_code = code_.code<double>(code_.bytes().data());
  }

  bool passes() {
    const auto budget = static_cast<std::int64_t>(100'000 + 8 * reference_.rows());
    int wrong = 0;
    int plain_orbits = 0;
    for (int probe = 0; probe < most_probes && (probe < least_probes || moves_ < budget); ++probe) {
      watcher_.report(1.0 * probe / most_probes);
      const std::optional<std::int64_t> count = suspect_count(probe);
      if (!count) continue;
      const std::int64_t truth = plain_count(offset_of(probe, {}));
      wrong += (truth < 0) != (*count < 0) || std::abs(truth - *count) > 2 ? 1 : 0;
      if (wrong > most_wrong || ++plain_orbits == most_plain_orbits) break;
    }
    return wrong <= most_wrong;
  }

 private:
  using View = TypedView<Real, Method::perturbed, Yield::counts>;
  using Steps = TypedSteps<View>;
  using Pixel = typename View::Pixel;

  enum class Noise : std::uint8_t { off, on };

  /// The probes lie on a spiral, at all the depths that the reference serves. `nudge` is in pixels.
  [[nodiscard]] Wide<double> offset_of(int probe, Complex<double> nudge) const {
    const double stretch = std::abs(need_.stretch.octaves);
    const double depth = reference_.surplus_octaves() * (probe % 4) / 3;
    const double radius = 0.9 * std::sqrt(std::fmod(0.1 + 0.618034 * probe, 1.0));
    const Complex<double> place = times(direction_of(2.0 * probe), radius);
    return need_.centre.offset_from(reference_.anchor()) +
           normalised(need_.stretch(place)) * wide_exp2(need_.scale.log2_radius - stretch - depth) +
           normalised(need_.stretch(nudge)) * wide_exp2(need_.scale.log2_pixel + stretch - depth);
  }

  /// The count of a pixel that looks stable, if noise changes it.
  std::optional<std::int64_t> suspect_count(int probe) {
    const std::optional<std::int64_t> count = walk(offset_of(probe, {}), Noise::off);
    const std::optional<std::int64_t> noisy = count ? walk(offset_of(probe, {}), Noise::on) : std::nullopt;
    if (!count || !noisy || *noisy == *count) return std::nullopt;
    for (const Complex<double> way : {Complex<double>{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      const std::optional<std::int64_t> beside = walk(offset_of(probe, scaled(way, 1.0 / 64)), Noise::off);
      if (!beside || *beside == *noisy || (*beside < 0) != (*count < 0) || std::abs(*beside - *count) > 1)
        return std::nullopt;
    }
    return count;
  }

  /// None if it takes too long.
  std::optional<std::int64_t> walk(Wide<double> offset, Noise noise) {
    Pixel pixel{};
    pixel.place = complex_from<Real>(narrowed(shifted(offset, -view_.plane_exponent)));
    Steps::start(view_, pixel);
    for (const std::int64_t end = moves_ + most_moves_of_one; pixel.count < view_.limit; ++moves_) {
      if (pixel.ending == Ending::none) Steps::find_footing(view_, pixel);
      if (pixel.ending != Ending::none) break;
      if (moves_ == end) return std::nullopt;
      const double log2_error = move(pixel);
      if (noise == Noise::on && log2_error > zero_exponent / 2.0)
        pixel.state.z = pixel.state.z + normalised(direction_of(angles_(random_))) * wide_exp2(log2_error);
    }
    return pixel.ending == Ending::escaped || pixel.ending == Ending::converged ? pixel.count : -1;
  }

  /// Gives the log2 of the most that it can err by.
  double move(Pixel& pixel) const {
    const auto before = pixel.state;
    const Interest none{false, false, view_.set};
    if (before.footing == Footing::offset && Steps::skip(view_, pixel, none, view_.limit - pixel.count))
      return log2_abs(pixel.state.z) - view_.tolerance_bits;
    const auto form = Steps::careful_step(view_, pixel, none);
    const double log2_result = log2_abs(pixel.state.z);
    if (before.footing == Footing::own && pixel.state.footing == Footing::own) return log2_result + noise_bits - 53;
    const Row<Real>& row = view_.table.rows[before.row];
    double log2_terms = log2_result;
    if (form == Steps::Form::remainder) log2_terms = row.log2_bend + 2 * log2_abs(before.z);
    if (form == Steps::Form::plain) log2_terms = std::min(row.log2_gain + log2_abs(before.z), log2_result + 8);
    return std::max(log2_result, log2_terms) + noise_bits - bits_of<Real>;
  }

  [[nodiscard]] std::int64_t plain_count(Wide<double> offset) const {
    BigOrbit orbit(reference_.iteration(),
                   BigComplex(offset, reference_.bits()) + reference_.anchor().to_big(reference_.bits()));
    while (orbit.fate() == OrbitFate::open && orbit.count() < view_.limit) {
      orbit.step();
      throw_if_cancelled(watcher_.stop);
    }
    return orbit.fate() == OrbitFate::open ? -1 : orbit.count();
  }

  const TypedReference& reference_;
  ReferenceNeed need_;
  CodeBlock code_;
  const Watcher& watcher_;
  View view_{};
  std::int64_t moves_ = 0;
  std::minstd_rand random_{1};  // NOLINT(*-random-generator-seed): a picture must not depend on chance.
  std::uniform_real_distribution<double> angles_{0, 2 * std::numbers::pi};
};

}  // namespace

bool passes_check(const TypedReference& reference, std::int64_t limit, const Watcher& watcher) {
  return reference.precision() == Precision::float32 ? Check<float>(reference, limit, watcher).passes()
                                                     : Check<double>(reference, limit, watcher).passes();
}

}  // namespace escapade
