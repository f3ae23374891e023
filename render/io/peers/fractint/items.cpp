#include "render/io/peers/fractint/items.h"

#include <fmt/format.h>

#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/errors.h"

namespace escapade {

Items::Items(std::string_view body) {
  for (const std::string_view item : words(body)) {
    const std::size_t equals = item.find('=');
    const std::string key = lowercase(item.substr(0, equals));
    if (key == "reset") items_.clear();
    if (key == "corners") items_.erase("center-mag");
    if (key == "center-mag") items_.erase("corners");
    items_[key] = equals == nowhere ? "" : item.substr(equals + 1);
  }
}

void Items::complete_from(std::string_view usual) { items_.merge(Items(usual).items_); }

std::string_view Items::text(std::string_view key, std::string_view otherwise) const {
  const auto found = items_.find(key);
  return found == items_.end() ? otherwise : found->second;
}

std::string Items::word(std::string_view key, std::string_view otherwise) const {
  return lowercase(text(key, otherwise));
}

std::vector<Decimal> Items::numbers(std::string_view key, std::size_t least) const {
  const std::vector<std::string_view> parts = split(text(key), '/');
  if (parts.size() > 10) throw InputError(fmt::format("{} has too many values", key));
  std::vector<Decimal> values(std::max(parts.size(), least));
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!parts[i].empty() && lowercase(parts[i]) != "16bit") values[i] = parse_number(parts[i], key);
  }
  return values;
}

double Items::release() const {
  if (!has("reset")) return std::numeric_limits<double>::infinity();
  return text("reset").empty() ? 1730 : number("reset");
}

double Items::number(std::string_view key, std::size_t index) const {
  return numbers(key, index + 1)[index].to_double();
}

}  // namespace escapade
