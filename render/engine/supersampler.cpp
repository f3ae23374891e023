#include "render/engine/supersampler.h"

#include <algorithm>
#include <cassert>

namespace escapade {
namespace {
constexpr int band_pixels = 2'100'000;
}

void Supersampler::start(const Layer& centres, const ColourMap& colours, Size picture, int first_row, int samples) {
  pool_.fit(sums_, centres.area() * sizeof(Light));
  pool_.backend().run(AccumulateJob{{centres}, colours, sums_.as<Light>(), Summing::start});
  picture_ = picture;
  first_row_ = first_row;
  rows_ = centres.height;
  samples_ = samples;
  sample_ = 1;
  row_ = 0;
  band_.reset();
}

void Supersampler::stop() {
  samples_ = 0;
  band_.reset();
  sums_ = {};
}

bool Supersampler::work(const Plan& plan, const ColourMap& colours, DetailKind detail, Seconds budget) {
  assert(is_started() && !is_done());
  if (!band_) {
    const int bands = static_cast<int>(Size{picture_.width, rows_}.area() / band_pixels) + 1;
    band_.emplace(pool_).reshape({picture_.width, std::min((rows_ + bands - 1) / bands, rows_ - row_)}, detail);
  }
  band_->advance(plan, {.corner = corner_offset(picture_, first_row_ + row_, sample_), .run_quota = run_quota}, budget);
  if (!band_->is_complete()) return false;

  pool_.backend().run(
      AccumulateJob{{band_->layer()}, colours, sums_.as<Light>() + Size{picture_.width, row_}.area(), Summing::add});
  row_ += band_->layer().height;
  band_.reset();
  if (row_ == rows_) {
    row_ = 0;
    ++sample_;
  }
  return true;
}

double Supersampler::progress() const { return is_started() ? (sample_ + 1.0 * row_ / rows_) / samples_ : 0; }

}  // namespace escapade
