#include "app/export/frame_folder.h"

#include <fmt/format.h>

#include "render/io/native/scene_file.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

constexpr const char* film_keyword = "Escapade film";

std::string mark_of(int frame, const std::string& film) { return fmt::format("frame {} of {}", frame, film); }

bool shows(const PictureInfo& picture, const Scene& scene) try {
  const std::string* const text = picture.text(scene_keyword);
  return text != nullptr && read_scene(*text).scene == scene;
} catch (const InputError&) {
  return false;
}

}  // namespace

std::vector<PictureText> FrameFolder::texts_for(int frame) const {
  return {{film_keyword, mark_of(frame, fingerprint_)}, {scene_keyword, write_scene(film_.scene(frame))}};
}

FrameFolder::Content FrameFolder::content_of(int frame) const {
  const std::string own_mark = mark_of(frame, fingerprint_);
  const std::optional<PictureInfo> picture = picture_info(names_.path(frame));
  if (!picture) {
    // A copy that was cut short is rendered again.
    const std::string start = start_of_file(names_.path(frame), 1024);
    return start.empty() || start.find(own_mark) != std::string::npos ? Content::nothing_whole : Content::other_file;
  }
  const std::string* const mark = picture->text(film_keyword);
  if (mark == nullptr) return Content::other_file;
  if (*mark == own_mark) return Content::this_frame;
  // The marks of scene formats 1 and 2 have a hash without a #, which left out some of the film. Their scenes tell.
  const bool has_old_mark = mark->find('#') == std::string::npos && mark->starts_with(mark_of(frame, film_.outline()));
  return has_old_mark && frame < film_.frames() && shows(*picture, film_.scene(frame)) ? Content::this_frame
                                                                                       : Content::other_frame;
}

void FrameFolder::check(const std::vector<std::filesystem::path>& inputs, Overwrite overwrite) const {
  std::vector<Output> lost;
  std::optional<Content> first;
  for (const auto& [frame, path] : names_.existing()) {
    const Content content = content_of(frame);
    if (content < Content::other_frame) continue;
    lost.push_back({"a frame", path});
    if (!first) first = content;
  }
  require_safe(lost, inputs, Overwrite::anything);
  if (lost.empty() || overwrite == Overwrite::anything) return;
  if (overwrite == Overwrite::nothing)
    throw InputError(fmt::format("{} exists already; choose another name", lost[0].path.string()));
  throw InputError(fmt::format("{} is {}; choose another name, or add --overwrite to replace it", lost[0].path.string(),
                               first == Content::other_frame ? "a frame of another film" : "not a frame of this film"));
}

void FrameFolder::delete_other_films() const {
  for (const auto& [frame, path] : names_.existing()) {
    if (content_of(frame) == Content::other_frame) std::filesystem::remove(path);
  }
}

}  // namespace escapade
