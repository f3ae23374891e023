// Small pictures of scenes, rendered in the background as they come into view.
#pragma once

#include <map>

#include "app/explorer/services/exporter.h"

namespace escapade {

class Thumbnails {
 public:
  static constexpr Size size{256, 160};

  explicit Thumbnails(const Compute& compute) : compute_(compute) {}

  /// Null until it is ready, or if it could not be made. If `key` has named another scene, that one's picture stands in
  /// meanwhile.
  const gl::Texture* find(const std::string& key, const Scene& scene, float shown_width);
  /// Whether the picture that `find` gives is centred there.
  [[nodiscard]] bool shows(const std::string& key, const Point& centre) const {
    return drawn_.contains(key) && drawn_.at(key).scene.view.centre == centre;
  }
  void collect(Notices& notices);
  [[nodiscard]] bool is_busy() const { return !drawing_.empty(); }

 private:
  void draw(const std::string& key, const Scene& scene, Size pixels);

  struct Drawn {
    Scene scene;
    std::optional<gl::Texture> texture;
  };
  std::map<std::string, Drawn> drawn_;
  const Compute& compute_;
  struct Drawing {
    Task<std::vector<std::uint8_t>> task;
    Scene scene;
    Size pixels;
    bool is_wanted = true;  ///< In the latest frame.
  };

  std::map<std::string, Drawing> drawing_;
};

}  // namespace escapade
