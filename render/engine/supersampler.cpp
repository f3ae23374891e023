#include "render/engine/supersampler.h"

#include <algorithm>
#include <utility>

namespace escapade {
namespace {
constexpr int band_pixels = 2'100'000;
}

void Supersampler::start(const Layer& centres, const ColourMap& colours, Size picture, int first_row, int samples) {
  backend_.fit(sums_, centres.area() * sizeof(Light));
  backend_.run(AccumulateJob{{centres}, colours, sums_.as<Light>(), Summing::start});
  picture_ = picture;
  first_row_ = first_row;
  rows_ = centres.height;
  samples_ = samples;
  sample_ = 1;
  row_ = 0;
  contents_ = Contents::garbage;
  sweep_ = {};
}

bool Supersampler::work(const AnyWalker& walker, const ColourMap& colours, DetailKind detail, Seconds budget) {
  if (contents_ == Contents::garbage) {
    const int bands = static_cast<int>(Size{picture_.width, rows_}.area() / band_pixels) + 1;
    band_.reshape({picture_.width, std::min((rows_ + bands - 1) / bands, rows_ - row_)}, detail);
    band_.hold_states(walker);
  }
  const Pass pass{band_.layer(), corner_offset(picture_, first_row_ + row_, sample_), 1, Symmetry::none, contents_,
                  run_quota};
  sweep_ = backend_.iterate(walker, pass, sweep_, budget);
  contents_ = Contents::valid;
  if (!sweep_.is_over() || std::exchange(sweep_, {}).left_work) return false;

  backend_.run(
      AccumulateJob{{pass.layer}, colours, sums_.as<Light>() + Size{picture_.width, row_}.area(), Summing::add});
  contents_ = Contents::garbage;
  row_ += pass.layer.height;
  if (row_ == rows_) {
    row_ = 0;
    ++sample_;
  }
  return true;
}

double Supersampler::progress() const { return is_started() ? (sample_ + 1.0 * row_ / rows_) / samples_ : 0; }

}  // namespace escapade
