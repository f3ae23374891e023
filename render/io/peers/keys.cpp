#include "render/io/peers/keys.h"

#include <fmt/format.h>

#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/io/typed/labels.h"

namespace escapade {

Keys::Keys(std::string_view text, char separator) {
  const std::string unwrapped = unwrap_digits(text);
  for (const std::string_view line : split(unwrapped, '\n')) {
    const std::size_t at = line.find(separator);
    if (at != std::string_view::npos) add(line.substr(0, at), line.substr(at + 1));
  }
}

void Keys::add(std::string_view key, std::string_view value) { values_.emplace(lowercase(trim(key)), trim(value)); }

bool Keys::has(std::string_view key) const { return values_.contains(lowercase(key)); }

std::string_view Keys::text(std::string_view key) const {
  const auto found = values_.find(lowercase(key));
  return found == values_.end() ? std::string_view() : found->second;
}

double Keys::real(std::string_view key, double otherwise) const {
  return text(key).empty() ? otherwise : parse_real(text(key), key);
}

Decimal Keys::decimal(std::string_view key) const {
  if (!has(key)) throw InputError(fmt::format("it has no {}", key));
  return parse_number(text(key), key);
}

}  // namespace escapade
