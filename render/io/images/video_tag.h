// The tag by which Escapade knows its own videos. It is padding at the end of the file, and not metadata, which an
// editor would carry over into a video that the user has worked on.
#pragma once

#include <filesystem>
#include <string>

namespace escapade {

/// `ending` is at least the last 12 bytes of a video. Gives what is written in their place.
std::string with_video_tag(std::string ending, std::string_view extension);

bool has_video_tag(const std::filesystem::path& path);

}  // namespace escapade
