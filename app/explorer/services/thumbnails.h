// Small pictures of scenes, rendered one at a time in the background as they come into view.
#pragma once

#include <map>

#include "app/explorer/services/exporter.h"

namespace escapade {

class Thumbnails {
 public:
  static constexpr Size size{256, 160};

  explicit Thumbnails(const Compute& compute) : compute_(compute) {}

  /// Null until it is ready, or if it could not be made. `key` names the scene.
  const gl::Texture* find(const std::string& key, const Scene& scene);
  void collect(Notices& notices);
  [[nodiscard]] bool is_busy() const { return task_.has_value(); }

 private:
  std::map<std::string, std::optional<gl::Texture>> textures_;
  const Compute& compute_;
  std::string key_;
  std::optional<Task<std::vector<std::uint8_t>>> task_;
};

}  // namespace escapade
