#include "render/engine/layer_store.h"

#include <algorithm>

namespace escapade {

void LayerStore::reshape(Size size, DetailKind detail) {
  backend_.fit(samples_, size.area() * sizeof(Sample));
  backend_.fit(details_, detail == DetailKind::none ? 0 : size.area() * sizeof(Detail));
  layer_ = {samples_.as<Sample>(), details_.as<Detail>(), nullptr, size.width, size.height, 0};
}

void LayerStore::hold_states(const AnyWalker& walker) {
  // It never shrinks for a change of arithmetic alone, which would stall a zoom that crosses back and forth.
  const std::size_t bytes = layer_.area() * state_bytes(walker);
  if (states_.bytes() < bytes || states_.bytes() > 8 * bytes) backend_.fit(states_, bytes);
  layer_.states = states_.as<void>();
}

void LayerStore::clear() { backend_.run(ForgetJob{{layer_}}); }

void LayerStore::drop_states() {
  backend_.run(ForgetJob{{layer_}, 0, 0, layer_.width, layer_.height, StoredStates::drop});
}

void LayerStore::shift(int right, int down) {
  const std::int64_t area = layer_.area();
  layer_.origin =
      static_cast<std::uint32_t>((layer_.origin + 2 * area - (std::int64_t{down} * layer_.width + right)) % area);
  backend_.run(ForgetJob{{layer_}, right, down, layer_.width + right, layer_.height + down});
}

PixelOffset corner_offset(Size picture, int first_row, int sample) {
  // Roberts' R2 sequence, on a grid that a float still holds exactly at the edge of the largest picture.
  const auto jitter = [sample](double step) { return std::floor(std::fmod(0.5 + sample * step, 1.0) * 256) / 256; };
  return {static_cast<float>(jitter(0.7548776662466927) - 0.5 * picture.width),
          static_cast<float>(0.5 * picture.height - first_row - jitter(0.5698402909980532))};
}

}  // namespace escapade
