// Ultra Fractal's gradients, .ugr.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "render/io/peers/peers.h"
#include "render/io/text.h"

namespace escapade {

Palette read_ugr(std::string_view text, std::string_view entry, std::vector<std::string>& warnings) {
  const Block block = choose_block(text, entry);
  std::vector<std::pair<std::int64_t, Colour>> keys;
  std::optional<std::int64_t> index;
  bool in_gradient = false;
  bool in_string = false;
  for (const std::string_view word : words(block.body)) {
    const bool in_title = std::exchange(in_string, in_string != (std::ranges::count(word, '"') % 2 == 1));
    if (in_title) continue;
    if (word.ends_with(':')) in_gradient = word == "gradient:";
    if (!in_gradient) continue;
    const std::string_view value = word.substr(word.find('=') + 1);
    if (word.starts_with("index=")) index = parse_whole(value, "index");
    if (word == "smooth=yes")
      warnings.emplace_back("its smooth curve cannot be reproduced; the stops are blended evenly");
    if (word.starts_with("color=")) {
      if (!index) throw InputError("a color comes before its index");
      const std::int64_t bits = parse_whole(value, "color");
      keys.emplace_back(*index, Colour{static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8),
                                       static_cast<std::uint8_t>(bits >> 16)});
      require_within(static_cast<double>(keys.size()), 1, most_stops, "the number of colours");
      index.reset();
    }
  }
  warnings.resize(std::min<std::size_t>(warnings.size(), 1));
  if (keys.empty()) throw InputError(fmt::format("the entry {} has no colours", in_quotes(block.name)));
  // Some editors use a longer cycle.
  const std::int64_t cycle = std::ranges::any_of(keys, [](const auto& key) { return key.first > 400; }) ? 512 : 400;
  Palette palette{block.name, {}};
  for (const auto& [place, colour] : keys)
    palette.stops.push_back(
        {static_cast<double>((place % cycle + cycle) % cycle) / static_cast<double>(cycle), colour});
  std::ranges::stable_sort(palette.stops, {}, &Stop::position);
  return palette;
}

}  // namespace escapade
