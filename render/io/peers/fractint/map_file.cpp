// Fractint's .map.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "render/io/peers/peers.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

bool is_map(const Lines& lines) {
  return lines.any([](const Line& line) {
    return line.text.find_first_not_of("0123456789 \t") == std::string_view::npos && words(line.text).size() == 3;
  }) && !lines.holds({"re:", "zoom"});
}

Document read_map(std::string_view text, const OpenContext& context) {
  bool has_clamped = false;
  std::vector<Colour> colours;
  int skipped = 0;
  for (std::string_view line : split(text, '\n')) {
    if (trim(line).empty() || colours.size() == palette_entries) continue;
    std::array<std::uint8_t, 3> channels{};
    std::size_t found = 0;
    for (; found < channels.size(); ++found) {
      line.remove_prefix(std::min(line.size(), line.find_first_not_of(found == 0 ? " \t" : " \t,;")));
      long long value = 0;
      const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), value);
      if (error != std::errc()) break;
      channels[found] = static_cast<std::uint8_t>(std::clamp(value, 0LL, 255LL));
      has_clamped = has_clamped || channels[found] != value;
      line.remove_prefix(static_cast<std::size_t>(end - line.data()));
    }
    if (found == channels.size()) {
      colours.push_back({channels[0], channels[1], channels[2]});
    } else {
      ++skipped;
    }
  }
  if (colours.empty()) throw InputError("it has no line of red, green and blue");
  Document document = context.with_palette(even_palette(context.name, colours));
  if (skipped > 0) document.warnings.push_back(fmt::format("lines that are not colours were skipped: {}", skipped));
  if (has_clamped) document.warnings.emplace_back("values outside 0 to 255 were brought within that range");
  return document;
}

}  // namespace

constexpr FileFormat map_format{"", ".map", is_map, read_map};

}  // namespace escapade
