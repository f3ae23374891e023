// The names of a film's numbered PNGs.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

namespace escapade {

class FrameNames {
 public:
  /// None unless `output` asks for PNGs: it is a folder, has no extension, or ends in .png. A "%05d" in the name stands
  /// for the number; otherwise the number is added.
  static std::optional<FrameNames> of(const std::filesystem::path& output);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] std::filesystem::path path(int frame) const;
  /// The files that have such names already, by frame.
  [[nodiscard]] std::map<int, std::filesystem::path> existing() const;

 private:
  std::filesystem::path folder_;
  std::string before_ = "frame-";
  int digits_ = 6;
  std::string after_ = ".png";
};

}  // namespace escapade
