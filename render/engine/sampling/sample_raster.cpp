#include "render/engine/sampling/sample_raster.h"
#include "render/engine/plan/frame.h"

#include <cassert>

namespace escapade {

void SampleRaster::reshape(Size size, const Channels& channels) {
  assert(!size.empty());
  pool_.fit(samples_, size.area() * sizeof(Sample));
  raster_ = {.samples = samples_.as<Sample>(), .width = size.width, .height = size.height};
  for (int i = 0; i < plane_count; ++i) {
    pool_.fit(planes_[i], channels.fills(static_cast<Plane>(i)) ? size.area() * sizeof(float) : 0);
    raster_.planes.planes[i] = planes_[i].as<float>();
  }
  raster_.planes.has_stripes = channels.patterns.slots[0].kind() == PatternKind::stripes;
  filling_ = {};
  epoch_.reset();
  places_ = {};
}

void SampleRaster::clear() {
  pool_.backend().run(ForgetJob{{raster_}});
  filling_.open_gaps();
}

void SampleRaster::shift(int right, int down) {
  assert(filling_.state() != Fill::blank && std::abs(right) < raster_.width && std::abs(down) < raster_.height);
  const std::int64_t area = raster_.area();
  raster_.origin =
      static_cast<std::uint32_t>((raster_.origin + 2 * area - (std::int64_t{down} * raster_.width + right)) % area);
  pool_.backend().run(ForgetJob{{raster_}, {right, down, raster_.width + right, raster_.height + down}});
  filling_.open_gaps();
}

void SampleRaster::release_states() {
  places_ = {};
  states_ = {};
  raster_.states = nullptr;
}

void SampleRaster::prepare_for(const Plan& plan) {
  const bool are_lost =
      epoch_ && filling_.state() != Fill::blank && (*epoch_ != plan.epoch || raster_.states == nullptr);
  if (are_lost) pool_.backend().run(ForgetJob{{raster_}, raster_.box(), StoredStates::drop});
  if (are_lost || epoch_ != plan.epoch) pool_.fit(states_, raster_.area() * plan.job.state_bytes);
  raster_.states = states_.as<void>();
  epoch_ = plan.epoch;
}

const PixelOffset* SampleRaster::warped_places(const Warping& warping, PixelOffset corner) {
  if (places_.bytes() == 0) {
    pool_.fit(places_, raster_.area() * sizeof(PixelOffset));
    const PictureMap<double> to_offset{{corner.right, corner.up}, {1, 0}, {0, -1}};
    pool_.backend().run(WarpJob{warping.warp, to_offset.then(warping.to_screen).in_floats(),
                                static_cast<float>(warping.picture_height), places_.as<PixelOffset>(), raster_.width,
                                raster_.height});
  }
  return places_.as<PixelOffset>();
}

Sweep SampleRaster::advance(const Plan& plan, Pass pass, Seconds budget) {
  assert(!is_complete());
  const bool writes_all = pass.stride == 1 && pass.blocks.corners == nullptr;
  if (filling_.state() == Fill::blank && !writes_all) clear();
  prepare_for(plan);
  pass.raster = raster_;
  if (plan.warping) pass.places = warped_places(*plan.warping, pass.corner);
  pass.contents = filling_.state() == Fill::blank ? Contents::garbage : Contents::valid;
  const Sweep sweep = pool_.backend().iterate(plan.job, pass, filling_.sweep(), budget);
  filling_.record(sweep);
  return sweep;
}

PixelOffset corner_offset(Size picture, int first_row, int sample) {
  // On a grid that a float still holds exactly at the edge of the largest picture.
  const auto on_grid = [](double share) { return std::floor(share * 256) / 256; };
  const Complex<double> place = evenly_spread(sample);
  return {static_cast<float>(on_grid(place.re) - 0.5 * picture.width),
          static_cast<float>(0.5 * picture.height - first_row - on_grid(place.im))};
}

}  // namespace escapade
