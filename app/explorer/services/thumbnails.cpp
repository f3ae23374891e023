#include "app/explorer/services/thumbnails.h"

namespace escapade {

const gl::Texture* Thumbnails::find(const std::string& key, const Scene& scene, float shown_width) {
  // One that is shown much smaller than it was drawn would look grainy.
  const int shrink = shown_width < 0.45F * size.width ? 2 : 1;
  const auto found = drawn_.find(key);
  if (found == drawn_.end() || found->second.scene != scene)
    draw(key, scene, {size.width / shrink, size.height / shrink});
  if (found == drawn_.end()) return nullptr;
  const std::optional<gl::Texture>& texture = found->second.texture;
  return texture ? &*texture : nullptr;
}

void Thumbnails::draw(const std::string& key, const Scene& scene, Size pixels) {
  if (const auto begun = drawing_.find(key); begun != drawing_.end()) {
    begun->second.is_wanted = begun->second.scene == scene;
    return;
  }
  // They are drawn one at a time, except that none waits for a slow one.
  constexpr Seconds slow{0.3};
  constexpr std::size_t most_at_once = 8;
  const auto is_young = [slow](const auto& other) { return other.second.task.age() < slow; };
  if (drawing_.size() >= most_at_once || std::ranges::any_of(drawing_, is_young)) return;
  Task<std::vector<std::uint8_t>> task(
      [scene, pixels, compute = compute_](const Watcher& watcher) {
        std::vector<std::uint8_t> rgb;
        const auto keep = [&rgb](std::span<const std::uint8_t> rows) { rgb.assign(rows.begin(), rows.end()); };
        compute.with_renderer([&](StillRenderer& renderer) {
          renderer.render(scene, {pixels, compute.backend == BackendChoice::cpu ? 3 : 8}, {keep, {}}, watcher);
        });
        return rgb;
      },
      Priority::background);
  drawing_.emplace(key, Drawing{std::move(task), scene, pixels});
}

void Thumbnails::collect(Notices& notices) {
  for (auto& [key, drawing] : drawing_) {
    if (!std::exchange(drawing.is_wanted, false)) drawing.task.cancel();
  }
  for (auto entry = drawing_.begin(); entry != drawing_.end();) {
    if (!entry->second.task.ready()) {
      ++entry;
      continue;
    }
    const bool went_well = notices.guard([&] {
      try {
        const std::vector<std::uint8_t> rgb = entry->second.task.take();
        Drawn& drawn = drawn_[entry->first];
        drawn.scene = entry->second.scene;
        drawn.texture.emplace().upload(entry->second.pixels.width, entry->second.pixels.height, gl::Layout::rgb,
                                       rgb.data());
      } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): it is drawn when it is next wanted.
      }
    });
    if (!went_well) drawn_[entry->first] = {entry->second.scene, std::nullopt};
    entry = drawing_.erase(entry);
  }
}

}  // namespace escapade
