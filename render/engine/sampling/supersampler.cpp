#include "render/engine/sampling/supersampler.h"

#include <algorithm>
#include <cassert>

namespace escapade {

void Supersampler::start(const Raster& centres, const ColourMap& colours, Size picture, int first_row, int samples) {
  pool_.fit(sums_, centres.area() * sizeof(Light));
  pool_.fit(cells_, Size{cells_for(centres.width), cells_for(centres.height)}.area() * sizeof(Cell));
  picture_ = picture;
  first_row_ = first_row;
  rows_ = centres.height;
  samples_ = samples;
  sample_ = 0;
  row_ = 0;
  accumulate(centres, colours);
  sample_ = 1;
  band_.reset();
}

Cell* Supersampler::band_cells() const {
  return cells_.as<Cell>() + Size{cells_for(picture_.width), row_ / cell_side}.area();
}

void Supersampler::accumulate(const Raster& raster, const ColourMap& colours) {
  Light* const sums = sums_.as<Light>() + Size{picture_.width, row_}.area();
  pool_.backend().run(AccumulateJob{raster, colours, sums, band_cells(), sample_, samples_, sampling_});
}

void Supersampler::stop() {
  samples_ = 0;
  band_.reset();
  sums_ = {};
  cells_ = {};
}

bool Supersampler::work(const Plan& plan, const ColourMap& colours, const Channels& channels, Seconds budget) {
  assert(is_started() && !is_done());
  if (!band_) {
    const int bands = static_cast<int>(Size{picture_.width, rows_}.area() / band_pixels_) + 1;
    const int band_rows = cell_side * cells_for((rows_ + bands - 1) / bands);
    band_.emplace(pool_).reshape({picture_.width, std::min(band_rows, rows_ - row_)}, channels);
    pool_.backend().run(SelectJob{{band_->raster()}, band_cells()});
    band_->filling().open_gaps();
  }
  band_->advance(plan, {.corner = corner_offset(picture_, first_row_ + row_, sample_), .run_quota = run_quota}, budget);
  if (!band_->is_complete()) return false;

  const int rows = band_->raster().height;
  accumulate(band_->raster(), colours);
  row_ += rows;
  band_.reset();
  if (row_ == rows_) {
    row_ = 0;
    ++sample_;
  }
  return true;
}

double Supersampler::progress() const { return is_started() ? (sample_ + 1.0 * row_ / rows_) / samples_ : 0; }

}  // namespace escapade
