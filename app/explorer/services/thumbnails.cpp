#include "app/explorer/services/thumbnails.h"

namespace escapade {

const gl::Texture* Thumbnails::find(const std::string& key, const Scene& scene) {
  if (const auto found = textures_.find(key); found != textures_.end()) {
    const std::optional<gl::Texture>& texture = found->second;
    return texture ? &*texture : nullptr;
  }
  if (task_) return nullptr;
  key_ = key;
  task_.emplace(
      [scene, compute = compute_](const Watcher& watcher) {
        std::vector<std::uint8_t> rgb;
        const auto keep = [&rgb](std::span<const std::uint8_t> rows) { rgb.assign(rows.begin(), rows.end()); };
        compute.with_renderer([&](StillRenderer& renderer) {
          renderer.render(scene, {size, compute.backend == BackendChoice::cpu ? 2 : 8}, {keep, {}}, watcher);
        });
        return rgb;
      },
      Priority::background);
  return nullptr;
}

void Thumbnails::collect(Notices& notices) {
  if (!task_ || !task_->ready()) return;
  Task<std::vector<std::uint8_t>> task = std::move(*task_);
  task_.reset();
  std::optional<gl::Texture>& texture = textures_[key_];
  notices.guard([&] {
    const std::vector<std::uint8_t> rgb = task.take();
    texture.emplace().upload(size.width, size.height, gl::Layout::rgb, rgb.data());
  });
}

}  // namespace escapade
