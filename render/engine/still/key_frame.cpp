#include "render/engine/still/key_frame.h"

#include <algorithm>

namespace escapade {
namespace {

/// Of the tent filter, in pixels.
constexpr double filter_radius = 0.75;

}  // namespace

Lattice Lattice::covering(const Frame& frame, double density) {
  // As near to square as a lattice can be that halves its wider spacing each time.
  const double aspect = std::exp2(0.25);
  const Complex<double> spacing{aspect / std::sqrt(density), 1 / (aspect * std::sqrt(density))};
  const Size size{static_cast<int>(std::ceil(frame.size.width / spacing.re)) + 1,
                  static_cast<int>(std::ceil(frame.size.height / spacing.im)) + 1};
  PictureMap<double> map{{}, {spacing.re, 0}, {0, spacing.im}};
  map.origin = middle(frame.size) - map.turned(middle(size));
  return {frame, size, map};
}

Lattice Lattice::refined_for(const Frame& inner) const {
  PictureMap<double> map = to_frame.then(picture_map(frame, inner));
  const Complex<double> first = map.inverse()(-0.5, -0.5);
  const Complex<double> last = map.inverse()(inner.size.width - 0.5, inner.size.height - 0.5);
  const PixelBox kept = PixelBox{static_cast<int>(std::floor(first.re)), static_cast<int>(std::floor(first.im)),
                                 static_cast<int>(std::ceil(last.re)) + 1, static_cast<int>(std::ceil(last.im)) + 1}
                            .cut_to(box_of(size));
  map.origin = map(kept.left, kept.top);
  if (norm(map.column) > norm(map.row))
    return {
        inner, {2 * kept.width(), kept.height()}, {map.origin, scaled(map.column, 0.5), map.row}, Axis::across, kept};
  return {inner, {kept.width(), 2 * kept.height()}, {map.origin, map.column, scaled(map.row, 0.5)}, Axis::down, kept};
}

Lattice Lattice::additions() const {
  const PictureMap<double> odd =
      halved == Axis::across ? PictureMap<double>{{1, 0}, {2, 0}, {0, 1}} : PictureMap<double>{{0, 1}, {1, 0}, {0, 2}};
  return {frame, {inherited.width(), inherited.height()}, odd.then(to_frame)};
}

double Lattice::density_in(const View& view) const {
  return std::exp2(2 * (frame.view.log2_zoom() - view.log2_zoom())) / (to_frame.scale() * to_frame.scale());
}

KeyFrame::KeyFrame(Backend& backend, const EngineOptions& options)
    : backend_(backend), pool_(backend), tiles_(backend, options, Reuse::own), mapper_(backend) {}

void KeyFrame::hold(const Scene& scene, const Lattice& lattice, Lineage lineage, const Watcher& watcher) {
  // The arithmetic is that of a picture with as many pixels as there are samples.
  const double scale = 1 / lattice.to_frame.scale();
  const Size frame = lattice.frame.size;
  const int height = static_cast<int>(std::ceil(frame.height * scale));
  const Frame picture{scene.view, {static_cast<int>(std::ceil(1.0 * frame.width * height / frame.height)), height}};
  const std::int64_t limit = scene.iterations.value_or(first_automatic_limit);
  const Plan plan = tiles_.plan(scene, picture.size, limit, watcher);
  const auto complete = [&](SampleRaster& samples, const Lattice& where) {
    tiles_.render(scene, limit,
                  {.picture = picture.size, .to_picture = where.to_frame.then(picture_map(where.frame, picture))},
                  samples, watcher);
    samples.release_states();
  };

  std::unique_ptr<SampleRaster> earlier = std::exchange(samples_, std::make_unique<SampleRaster>(pool_));
  // Samples of a coarser arithmetic would show their errors further in.
  if (lineage == Lineage::fresh || plan.arithmetic != arithmetic_) earlier.reset();
  samples_->reshape(lattice.size, scene.channels());
  if (earlier) {
    SampleRaster between(pool_);
    between.reshape(lattice.additions().size, scene.channels());
    complete(between, lattice.additions());
    backend_.run(InterleaveJob{{samples_->raster()},
                               earlier->raster(),
                               between.raster(),
                               lattice.halved,
                               lattice.inherited.left,
                               lattice.inherited.top,
                               static_cast<float>(scene.view.log2_zoom() - lattice_.frame.view.log2_zoom())});
    samples_->filling().open_gaps();
  }
  if (!earlier || limit > limit_) complete(*samples_, lattice);
  lattice_ = lattice;
  arithmetic_ = plan.arithmetic;
  limit_ = limit;
}

std::span<const std::uint8_t> KeyFrame::draw(const Scene& scene) {
  const Size size = lattice_.frame.size;
  const std::size_t bytes = 3 * size.area();
  backend_.fit(rgb_, bytes);
  if (host_.bytes() < bytes) host_ = backend_.allocate_host(bytes);
  backend_.fit(lights_, std::max(lights_.bytes(), lattice_.size.area() * sizeof(PackedLight)));

  PictureMap<double> map = picture_map({scene.view, size}, lattice_.frame).then(lattice_.to_frame.inverse());
  const Complex<double> radius{std::max(1.0, filter_radius * map.column.re), std::max(1.0, filter_radius * map.row.im)};
  const PixelBox box = image_of(box_of(size), map)
                           .grown(static_cast<int>(radius.re) + 1, static_cast<int>(radius.im) + 1)
                           .cut_to(box_of(lattice_.size));
  map.origin = map.origin - Complex<double>{1.0 * box.left, 1.0 * box.top};
  const SampleDensity density{size.height, lattice_.density_in(scene.view)};
  const ColourMap colours =
      mapper_.colours_for(scene, scene.iterations.value_or(first_automatic_limit), {}, density).map;
  backend_.run(ShadeJob{samples_->raster(), box, colours, lights_.as<PackedLight>()});
  backend_.run(ResampleJob{lights_.as<PackedLight>(),
                           box.width() - 1,
                           box.height() - 1,
                           &colours.tables->transfer,
                           map.in_floats(),
                           complex_from<float>(radius),
                           {rgb_.as<std::uint8_t>(), size.width, 0, BitDepth::eight},
                           size.height});
  backend_.copy(host_.as<void>(), rgb_.as<void>(), bytes);
  return {host_.as<std::uint8_t>(), bytes};
}

}  // namespace escapade
