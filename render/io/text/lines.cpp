#include "render/io/text/lines.h"

#include "render/io/text/text.h"

namespace escapade {

Lines::Lines(std::string_view text) : text_(text) {
  for (const std::string_view whole_line : split(text, '\n')) {
    const std::string_view line = trim(whole_line);
    if (line.empty() || line.starts_with(';') || line.starts_with('#')) continue;
    const std::size_t equals = line.find('=');
    lines_.push_back({line, equals == std::string_view::npos ? "" : trim(line.substr(0, equals)), lowercase(line)});
  }
}

bool Lines::starts(Words starts) const {
  return std::ranges::any_of(starts, [this](std::string_view start) {
    return any([start](const Line& line) { return line.lower.starts_with(start); });
  });
}

bool Lines::holds(Words parts) const {
  return std::ranges::any_of(parts, [this](std::string_view part) {
    return any([part](const Line& line) { return line.lower.find(part) != std::string::npos; });
  });
}

bool Lines::sets(Words keys) const {
  return any([keys](const Line& line) { return std::ranges::find(keys, line.key) != keys.end(); });
}

}  // namespace escapade
