#include "render/engine/still/recolourer.h"

namespace escapade {

void fetch_rows(Backend& backend, const Raster& raster, int first_row, int count, const Channels& channels,
                HostRaster& rows) {
  rows.reshape(raster.width, count, channels);
  const std::size_t first = Size{raster.width, first_row}.area();
  backend.copy(rows.samples.data(), raster.samples + first, std::span(rows.samples).size_bytes());
  for (int i = 0; i < plane_count; ++i) {
    if (const std::span plane(rows.planes[i]); !plane.empty())
      backend.copy(plane.data(), raster.planes.planes[i] + first, plane.size_bytes());
  }
}

void Recolourer::colour(const HostRaster& rows, const Scene& scene, int shrink, int view_rows) {
  samples_.reshape({rows.width, rows.height}, scene.channels());
  const Raster& raster = samples_.raster();
  backend_.copy(raster.samples, rows.samples.data(), std::span(rows.samples).size_bytes());
  for (int i = 0; i < plane_count; ++i) {
    if (const std::span plane(rows.planes[i]); !plane.empty())
      backend_.copy(raster.planes.planes[i], plane.data(), plane.size_bytes());
  }
  colours_ = mapper_.colours_for(scene, scene.iterations.value_or(1), {}, {view_rows * shrink});
  size_ = {rows.width / shrink, rows.height / shrink};
  backend_.fit(fine_, rows.samples.size() * sizeof(Light));
  backend_.fit(sums_, size_.area() * sizeof(Light));
  backend_.fit(output_, size_.area() * sizeof(Light));
  backend_.run(DevelopJob{{raster}, colours_.map, nullptr, {}, fine_.as<Light>()});
  backend_.run(ShrinkJob{fine_.as<Light>(), sums_.as<Light>(), shrink, size_.width, size_.height});
}

DevelopJob Recolourer::job() const {
  return {{{.width = size_.width, .height = size_.height}}, colours_.map, sums_.as<Light>(), {}};
}

std::span<const Light> Recolourer::lights() {
  DevelopJob develop = job();
  develop.lights = output_.as<Light>();
  backend_.run(develop);
  lights_.resize(size_.area());
  backend_.copy(lights_.data(), develop.lights, std::span(lights_).size_bytes());
  return lights_;
}

std::span<const std::uint8_t> Recolourer::rgb(int first_row, BitDepth depth) {
  DevelopJob develop = job();
  develop.target = {output_.as<std::uint8_t>(), size_.width, first_row, depth};
  backend_.run(develop);
  rgb_.resize(size_.area() * 3 * static_cast<std::size_t>(depth) / 8);
  backend_.copy(rgb_.data(), develop.target.bytes, rgb_.size());
  return rgb_;
}

}  // namespace escapade
