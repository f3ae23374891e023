#include "app/export/frame_names.h"

#include <fmt/format.h>

#include <charconv>

#include "render/io/text/text.h"

namespace escapade {

namespace fs = std::filesystem;

std::optional<FrameNames> FrameNames::of(const fs::path& output) {
  FrameNames names;
  std::error_code ignored;
  if (!output.has_extension() || fs::is_directory(output, ignored)) {
    names.folder_ = output;
    return names;
  }
  if (lowercase(output.extension().string()) != ".png") return std::nullopt;
  const std::string stem = output.stem().string();
  names.folder_ = output.parent_path();
  names.before_ = stem + "-";
  names.after_ = output.extension().string();
  const std::size_t mark = stem.find('%');
  const std::size_t letter = mark == std::string::npos ? mark : stem.find_first_not_of("0123456789", mark + 1);
  if (letter != std::string::npos && stem[letter] == 'd' && letter - mark <= 3) {
    names.before_ = stem.substr(0, mark);
    names.digits_ = letter == mark + 1 ? 1 : std::max(1, std::stoi(stem.substr(mark + 1)));
    names.after_ = stem.substr(letter + 1) + names.after_;
  }
  return names;
}

fs::path FrameNames::path(int frame) const {
  return folder_ / fmt::format("{}{:0{}}{}", before_, frame, digits_, after_);
}

std::map<int, fs::path> FrameNames::existing() const {
  std::map<int, fs::path> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_.empty() ? "." : folder_, ignored)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(before_) || !name.ends_with(after_) || name.size() <= before_.size() + after_.size())
      continue;
    int frame = -1;
    std::from_chars(name.data() + before_.size(), name.data() + name.size() - after_.size(), frame);
    if (frame >= 0 && path(frame).filename() == name) found[frame] = path(frame);
  }
  return found;
}

}  // namespace escapade
