// A film as numbered PNGs. Each is marked with its film, so that a run can resume and never mixes two films.
#pragma once

#include "app/export/film.h"
#include "app/export/frame_names.h"
#include "app/export/outputs.h"
#include "render/io/images/picture_info.h"

namespace escapade {

class FrameFolder {
 public:
  FrameFolder(const Film& film, FrameNames names)
      : film_(film), names_(std::move(names)), fingerprint_(film.fingerprint()) {}

  [[nodiscard]] const FrameNames& names() const { return names_; }
  [[nodiscard]] std::vector<PictureText> texts_for(int frame) const;
  [[nodiscard]] bool holds(int frame) const { return content_of(frame) == Content::this_frame; }

  /// Throws InputError if a frame's name is taken by one of `inputs`, or without leave by anything but that frame.
  void check(const std::vector<std::filesystem::path>& inputs, Overwrite overwrite) const;
  void delete_other_films() const;

 private:
  enum class Content : std::uint8_t { nothing_whole, this_frame, other_frame, other_file };

  [[nodiscard]] Content content_of(int frame) const;

  const Film& film_;
  FrameNames names_;
  std::string fingerprint_;
};

}  // namespace escapade
