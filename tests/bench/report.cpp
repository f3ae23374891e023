#include "tests/bench/report.h"

#include <fmt/format.h>

#include <cmath>

namespace escapade::bench {

void Report::add(const std::string& group, const std::string& name, const std::vector<Figure>& figures) {
  std::string heading = fmt::format("\n{:<24}", group);
  std::string line = fmt::format("{:<24}", name);
  rows_ += fmt::format(R"({}{{"group": "{}", "name": "{}")", rows_.empty() ? "\n    " : ",\n    ", group, name);
  for (const Figure& figure : figures) {
    const std::size_t width = std::max<std::size_t>(figure.name.size(), 8) + 2;
    heading += fmt::format("{:>{}}", figure.name, width);
    line += fmt::format("{:>{}.{}g}", figure.value, width, figure.value < 1e4 ? 4 : 7);
    rows_ += fmt::format(", \"{}\": {}", figure.name,
                         std::isfinite(figure.value) ? fmt::format("{:.6g}", figure.value) : "null");
  }
  rows_ += "}";
  if (heading != heading_) fmt::print("{}\n", heading);
  heading_ = heading;
  fmt::print("{}\n", line);
  std::fflush(stdout);
}

void Report::note(const std::string& key, const std::string& text) {
  fmt::print("{}: {}\n", key, text);
  notes_ += fmt::format("  \"{}\": \"{}\",\n", key, text);
}

void Report::require(bool holds, const std::string& claim) {
  if (!holds) fmt::print("FAILED: {}\n", claim);
  sound_ = sound_ && holds;
}

std::string Report::json() const {
  return fmt::format("{{\n{}  \"sound\": {},\n  \"rows\": [{}\n  ]\n}}\n", notes_, sound_, rows_);
}

}  // namespace escapade::bench
