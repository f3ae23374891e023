#include "tests/support/oracle.h"

#include <algorithm>
#include <atomic>
#include <complex>
#include <ostream>
#include <random>
#include <set>

#include "render/engine/still/recolourer.h"
#include "render/platform/thread_pool.h"
#include "tests/support/typed_oracle.h"

namespace escapade::testing {
namespace {

constexpr mpfr_rnd_t nearest = MPFR_RNDN;

BigFloat from_text(const Decimal& value, long bits) {
  BigFloat number(bits);
  mpfr_set_str(number.get(), value.text().c_str(), 10, nearest);
  return number;
}

/// The last three are scratch space.
void apply_formula(const FoldedPower& formula, BigFloat& re, BigFloat& im, BigFloat& x, BigFloat& y,
                   BigFloat& next_re) {
  if (formula.has(fold_x)) mpfr_abs(re.get(), re.get(), nearest);
  if (formula.has(fold_y)) mpfr_abs(im.get(), im.get(), nearest);
  mpfr_set(x.get(), re.get(), nearest);
  mpfr_set(y.get(), im.get(), nearest);
  for (int k = 1; k < formula.degree(); ++k) {
    mpfr_fmms(next_re.get(), re.get(), x.get(), im.get(), y.get(), nearest);
    mpfr_fmma(im.get(), re.get(), y.get(), im.get(), x.get(), nearest);
    mpfr_swap(re.get(), next_re.get());
  }
  if (formula.has(fold_re)) mpfr_abs(re.get(), re.get(), nearest);
  if (formula.has(fold_im)) mpfr_abs(im.get(), im.get(), nearest);
  if (formula.has(flip_re)) mpfr_neg(re.get(), re.get(), nearest);
  if (formula.has(flip_im)) mpfr_neg(im.get(), im.get(), nearest);
}

/// `visit` sees each point of the orbit.
template <class Visit>
std::int64_t iterate_plainly(const Scene& scene, Size size, double x, double y, const Visit& visit) {
  const bool julia = scene.set == SetKind::julia;
  const bool is_typed = scene.formula.typed() != nullptr;
  const long bits = 127 + (julia ? scene.formula.degree() + (is_typed ? 1 : 0) : 1) *
                              std::max(0L, static_cast<long>(scene.view.log2_zoom()));
  const double u = (x + 0.5 - size.width / 2.0) / size.height;
  const double v = (size.height / 2.0 - y - 0.5) / size.height * (scene.view.mirror ? -1 : 1);
  const double angle = radians(scene.view.rotate);
  const auto coordinate = [&](const Decimal& centre, double offset) {
    BigFloat value(bits);
    mpfr_d_div(value.get(), 4 * offset, from_text(scene.view.zoom, bits).get(), nearest);
    mpfr_add(value.get(), value.get(), from_text(centre, bits).get(), nearest);
    return value;
  };
  std::complex<double> offset = std::complex(u, v) * std::polar(1.0, angle);
  if (const auto [octaves, axis] = scene.view.stretch; octaves != 0) {
    offset *= std::polar(1.0, -radians(axis));
    offset = std::complex(offset.real() * std::exp2(octaves), offset.imag() / std::exp2(octaves)) *
             std::polar(1.0, radians(axis));
  }
  const BigFloat point_re = coordinate(scene.view.centre.re, offset.real());
  const BigFloat point_im = coordinate(scene.view.centre.im, offset.imag());
  if (is_typed) return typed_count(scene, point_re, point_im);
  const BigFloat c_re = julia ? from_text(scene.c.re, bits) : point_re;
  const BigFloat c_im = julia ? from_text(scene.c.im, bits) : point_im;
  BigFloat re = julia ? point_re : BigFloat(bits);
  BigFloat im = julia ? point_im : BigFloat(bits);
  BigFloat re2(bits);
  BigFloat im2(bits);
  BigFloat sum(bits);
  for (std::int64_t n = 0; n <= scene.iterations.value_or(0); ++n) {
    if (julia || n > 0) visit(re, im);
    mpfr_sqr(re2.get(), re.get(), nearest);
    mpfr_sqr(im2.get(), im.get(), nearest);
    mpfr_add(sum.get(), re2.get(), im2.get(), nearest);
    if (mpfr_cmp_d(sum.get(), scene.bailout * scene.bailout) > 0) return n;
    if (!scene.formula.is_quadratic()) {
      apply_formula(scene.formula.power(), re, im, re2, im2, sum);
      mpfr_add(re.get(), re.get(), c_re.get(), nearest);
      mpfr_add(im.get(), im.get(), c_im.get(), nearest);
      continue;
    }
    mpfr_mul(im.get(), re.get(), im.get(), nearest);
    mpfr_mul_2ui(im.get(), im.get(), 1, nearest);
    mpfr_add(im.get(), im.get(), c_im.get(), nearest);
    mpfr_sub(re.get(), re2.get(), im2.get(), nearest);
    mpfr_add(re.get(), re.get(), c_re.get(), nearest);
  }
  return -1;
}

}  // namespace

std::int64_t true_count(const Scene& scene, Size size, double x, double y) {
  return iterate_plainly(scene, size, x, y, [](const BigFloat&, const BigFloat&) {});
}

namespace {

std::vector<std::complex<double>> orbit_if(bool must_escape, const Scene& scene, Size size, double x, double y) {
  std::vector<std::complex<double>> orbit;
  const auto keep = [&orbit](const BigFloat& re, const BigFloat& im) {
    orbit.emplace_back(mpfr_get_d(re.get(), nearest), mpfr_get_d(im.get(), nearest));
  };
  if ((iterate_plainly(scene, size, x, y, keep) >= 0) != must_escape) orbit.clear();
  return orbit;
}

}  // namespace

std::vector<std::complex<double>> true_orbit(const Scene& scene, Size size, double x, double y) {
  return orbit_if(true, scene, size, x, y);
}

std::vector<std::complex<double>> true_inner_orbit(const Scene& scene, Size size, double x, double y) {
  return orbit_if(false, scene, size, x, y);
}

Truth truth_at(const Scene& scene, Size size, int x, int y, Rule rule) {
  constexpr double nudge = 1.0 / 64;
  const std::int64_t centre = true_count(scene, size, x, y);
  Truth pixel{x, y, true, centre, centre};
  for (const auto& [right, down] : {std::pair(nudge, 0.0), {-nudge, 0.0}, {0.0, nudge}, {0.0, -nudge}}) {
    if (!pixel.stable) break;
    const std::int64_t found = true_count(scene, size, x + right, y + down);
    pixel.low = std::min(pixel.low, found);
    pixel.high = std::max(pixel.high, found);
    const std::int64_t most_width = rule == Rule::usual ? 2 : pixel.low / 1000;
    pixel.stable = pixel.high == -1 || (pixel.low >= 0 && pixel.high - pixel.low <= most_width);
  }
  const std::int64_t widening = rule == Rule::usual ? 0 : pixel.high - pixel.low;
  return {x, y, pixel.stable, pixel.low - widening, pixel.high + widening};
}

std::vector<Truth> sample_truth(const Scene& scene, Size size, int count, Rule rule) {
  const bool all = size.area() <= static_cast<std::size_t>(count);
  std::vector<Truth> truth(all ? size.area() : static_cast<std::size_t>(count));
  std::mt19937 random(7);
  for (std::size_t i = 0; i < truth.size(); ++i) {
    const std::size_t pixel = all ? i : random() % size.area();
    truth[i] = {static_cast<int>(pixel % size.width), static_cast<int>(pixel / size.width)};
  }
  std::atomic<std::size_t> next = 0;
  ThreadPool(ThreadPool::available_cores()).run([&] {
    for (std::size_t i = next++; i < truth.size(); i = next++)
      truth[i] = truth_at(scene, size, truth[i].x, truth[i].y, rule);
    mpfr_free_cache();
  });
  return truth;
}

Counts render_counts(Backend& backend, const Scene& scene, Size size, const EngineOptions& options) {
  Counts counts{size, {}, {}};
  const auto keep = [&counts](std::span<const Sample> samples, std::int64_t limit) {
    for (const Sample sample : samples) {
      if (!sample.is_final_for(limit)) throw std::logic_error("a pixel was left unfinished");
      counts.values.push_back(sample.escapes_within(limit) ? sample.count() : -1);
    }
  };
  counts.stats = StillRenderer(backend, options).render(scene, {size}, {{}, keep});
  return counts;
}

HostRaster render_planes(Backend& backend, const Scene& scene, Size size, const EngineOptions& options) {
  Planner planner(backend, options, 0);
  const Plan plan = planner.plan(scene, size, scene.iterations.value_or(0), {});
  MemoryPool pool(backend);
  SampleRaster raster(pool);
  raster.reshape(size, scene.look.channels());
  while (!raster.is_complete()) raster.advance(plan, {.corner = corner_offset(size, 0, 0)}, Seconds(1));
  HostRaster rows;
  fetch_rows(backend, raster.raster(), 0, size.height, scene.look.channels(), rows);
  return rows;
}

Counts render_part(Backend& backend, const Plan& plan, Size size, PixelBox part) {
  MemoryPool pool(backend);
  SampleRaster raster(pool);
  raster.reshape({part.width(), part.height()}, {});
  PixelOffset corner = corner_offset(size, part.top, 0);
  corner.right += static_cast<float>(part.left);
  while (!raster.is_complete()) raster.advance(plan, {.corner = corner}, Seconds(1));
  return counts_of(backend, raster.raster(), plan.job.limit);
}

std::vector<Sample> samples_of(Backend& backend, const Raster& raster) {
  std::vector<Sample> ring(raster.area());
  backend.copy(ring.data(), raster.samples, ring.size() * sizeof(Sample));
  std::ranges::rotate(ring, ring.begin() + raster.origin);
  return ring;
}

Counts counts_of(Backend& backend, const Raster& raster, std::int64_t limit) {
  Counts counts{{raster.width, raster.height}, {}, {}};
  for (const Sample sample : samples_of(backend, raster))
    counts.values.push_back(sample.escapes_within(limit) ? sample.count() : -1);
  return counts;
}

Score score(const std::vector<Truth>& truth, const Counts& counts) {
  Score result;
  std::set<std::int64_t> different;
  for (const Truth& pixel : truth) {
    if (!pixel.stable) continue;
    const std::int64_t count = counts.at(pixel.x, pixel.y);
    ++result.stable;
    if (count < pixel.low || count > pixel.high) ++result.wrong;
    if (pixel.low < 0) continue;
    ++result.escaping;
    different.insert(pixel.low);
  }
  result.different_counts = static_cast<int>(different.size());
  return result;
}

Score score_in_chaos(const Scene& scene, std::vector<Truth> truth, const Counts& counts) {
  constexpr int finer_nudges = 256;
  for (Truth& pixel : truth) {
    const auto is_in_range = [&pixel](std::int64_t count) { return count >= pixel.low && count <= pixel.high; };
    if (is_in_range(counts.at(pixel.x, pixel.y))) continue;
    for (int i = 0; i < finer_nudges && pixel.stable; ++i) {
      const std::complex<double> nudge = std::polar(std::exp2(-7.0 - i % 8), 1.0 * i);
      pixel.stable = is_in_range(true_count(scene, counts.size, pixel.x + nudge.real(), pixel.y + nudge.imag()));
    }
  }
  return score(truth, counts);
}

std::ostream& operator<<(std::ostream& stream, const Score& score) {
  return stream << score.wrong << " wrong of " << score.stable << " stable pixels, " << score.escaping
                << " of which escape, with " << score.different_counts << " different counts";
}

double agreement(const std::vector<std::int64_t>& a, const std::vector<std::int64_t>& b, std::int64_t slack) {
  if (a.size() != b.size() || a.empty()) return 0;
  std::size_t same = 0;
  for (std::size_t i = 0; i < a.size(); ++i) same += (a[i] < 0) == (b[i] < 0) && std::abs(a[i] - b[i]) <= slack ? 1 : 0;
  return static_cast<double>(same) / static_cast<double>(a.size());
}

double smooth_agreement(const std::vector<std::int64_t>& a, const std::vector<std::int64_t>& b) {
  std::vector<std::int64_t> smooth_a;
  std::vector<std::int64_t> smooth_b;
  for (std::size_t i = 0; i + 1 < a.size(); ++i) {
    if (std::abs(a[i] - a[i + 1]) > 2) continue;
    smooth_a.push_back(a[i]);
    smooth_b.push_back(b.at(i));
  }
  return agreement(smooth_a, smooth_b, 2);
}

}  // namespace escapade::testing
