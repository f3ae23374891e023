#include "render/io/formats.h"

#include <algorithm>

#include "render/io/text/text.h"

namespace escapade {

const FileFormat* format_by_name(std::string_view file_name) {
  const std::string name = lowercase(file_name);
  for (const FileFormat* format : file_formats) {
    if (std::ranges::any_of(words(format->extensions), [&name](std::string_view end) { return name.ends_with(end); }))
      return format;
  }
  return nullptr;
}

const FileFormat& format_by_content(std::string_view text) {
  const Lines lines(text);
  return **std::ranges::find_if(file_formats, [&lines](const FileFormat* format) { return format->recognises(lines); });
}

}  // namespace escapade
