#include <fmt/format.h>

#include "render/io/peers/peers.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

std::string_view without_comment(std::string_view line) {
  bool in_string = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    in_string = in_string != (line[at] == '"');
    if (line[at] == ';' && !in_string) return line.substr(0, at);
  }
  return line;
}

std::string joined(std::string_view text) {
  std::string result;
  for (const std::string_view whole_line : split(text, '\n')) {
    const std::string_view line = trim(without_comment(whole_line));
    if (line.empty()) continue;
    result += line;
    if (line.ends_with('\\')) {
      result.pop_back();
    } else {
      result += '\n';
    }
  }
  return result;
}

}  // namespace

Block choose_block(std::string_view text, std::string_view entry) {
  const std::string clean = joined(text);
  if (clean.find_first_of("{}") == std::string::npos) return {"", clean};
  std::vector<std::string> names;
  std::vector<std::string_view> bodies;
  const std::vector<std::string_view> parts = split(clean, '}');
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::size_t open = parts[i].find('{');
    if (open == std::string_view::npos) continue;
    const std::string_view before = trim(parts[i].substr(0, open));
    const std::string_view name = before.substr(before.rfind('\n') + 1);
    if (i + 1 == parts.size() || parts[i].find('{', open + 1) != std::string_view::npos) {
      throw InputError(fmt::format("the entry {} has no closing brace; the file may be cut short", in_quotes(name)));
    }
    if (lowercase(name.substr(0, 4)) == "frm:" || lowercase(name) == "comment") continue;
    names.emplace_back(name);
    bodies.push_back(parts[i].substr(open + 1));
  }
  const std::size_t chosen = choose_entry(names, entry);
  return {names[chosen], std::string(bodies[chosen])};
}

}  // namespace escapade
