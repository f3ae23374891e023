#include "render/io/peers/fractint/library.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "render/io/text/text.h"

namespace escapade {
namespace {

namespace fs = std::filesystem;

/// Fractint cuts longer names short.
constexpr std::size_t longest_name = 18;
constexpr std::size_t most_searched_files = 200'000;

/// As DOS would compare it: without its folders, and in any letter case.
std::string bare_name(std::string_view file, std::string_view usual_extension) {
  const std::string name = lowercase(file.substr(file.find_last_of("/\\:") + 1));
  return name.find('.') == nowhere ? name + std::string(usual_extension) : name;
}

/// Without a colon, it is all step.
std::string as_program(std::string_view body) {
  const auto has_colon = [](std::string_view line) { return line.find(':') < line.find(';'); };
  std::vector<std::string_view> lines = split(trim(body), '\n');
  std::ranges::transform(lines, lines.begin(), [](std::string_view line) { return trim(line); });
  return fmt::format("{}{}", std::ranges::any_of(lines, has_colon) ? "" : ":", fmt::join(lines, "\n"));
}

std::optional<std::string> formula_among(std::string_view text, std::string_view name, std::string_view prefix) {
  const std::string wanted = std::string(prefix) + lowercase(name.substr(0, longest_name));
  for (NamedFormula& formula : formulas_in(text)) {
    if (lowercase(formula.name.substr(0, prefix.size() + longest_name)) == wanted) return std::move(formula.text);
  }
  return std::nullopt;
}

}  // namespace

std::vector<NamedFormula> formulas_in(std::string_view text) {
  std::vector<NamedFormula> formulas;
  std::string_view name;
  std::size_t body = nowhere;
  for (std::size_t at = text.find_first_of(";{}"); at != nowhere; at = text.find_first_of(";{}", at + 1)) {
    if (text[at] == ';') {
      at = std::min(text.find('\n', at), text.size());
    } else if (text[at] == '{') {
      const std::size_t line = at == 0 ? 0 : text.find_last_of("\n{}", at - 1) + 1;
      name = trim(text.substr(line, at - line));
      name = name.substr(0, name.find_first_of(" \t(["));
      body = at + 1;
    } else if (const std::size_t first = std::exchange(body, nowhere); first != nowhere) {
      if (!name.empty() && lowercase(name) != "comment")
        formulas.push_back({std::string(name), as_program(text.substr(first, at - first))});
    }
  }
  return formulas;
}

std::string without_mail_damage(std::string_view text) {
  std::string result;
  bool is_quoted = false;
  for (std::string_view line : split(text, '\n')) {
    // Elsewhere a line of colours can begin with the same sign.
    if (line.find('{') != nowhere) is_quoted = line.starts_with('>');
    if (is_quoted) line.remove_prefix(std::min(line.find_first_not_of('>'), line.size()));
    result.append(line).push_back('\n');
  }
  if (lowercase(result).find("type=3d") == nowhere && result.find("reset=3D") == nowhere) return result;
  return decode_text(percent_decoded(replaced(replaced(replaced(result, "=\n", ""), "%", "%25"), "=", "%")));
}

std::vector<fs::path> FormulaLibrary::files() const {
  std::vector<fs::path> found;
  const auto add = [&found](auto entries) {
    const auto before = std::ssize(found);
    std::error_code error;
    for (; !error && entries != decltype(entries)() && found.size() < most_searched_files; entries.increment(error)) {
      if (std::error_code ignored; entries->is_regular_file(ignored)) found.push_back(entries->path());
    }
    std::sort(found.begin() + before, found.end());
  };
  std::error_code ignored;
  if (!context_.folder.empty()) add(fs::directory_iterator(context_.folder, ignored));
  for (const fs::path& folder : context_.formula_path)
    add(fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied, ignored));
  return found;
}

std::string FormulaLibrary::places_searched() const {
  std::vector<std::string> places;
  if (!context_.folder.empty()) places.push_back(context_.folder.string());
  for (const fs::path& folder : context_.formula_path) places.push_back(folder.string());
  return places.empty() ? "any folder; --formula-path names one"
                        : fmt::format("{}; --formula-path adds a folder", fmt::join(places, ", "));
}

std::string FormulaLibrary::formula(std::string_view name, std::string_view file, std::string_view own_text) const {
  if (name.empty()) throw InputError("it is of type=formula, but has no formulaname");
  if (const auto own = formula_among(own_text, name, "frm:")) return *own;
  const std::string wanted = bare_name(file, ".frm");
  std::vector<fs::path> candidates = files();
  const auto is_wanted = [&wanted](const fs::path& path) { return lowercase(path.filename().string()) == wanted; };
  std::erase_if(candidates, [&](const fs::path& path) {
    return !is_wanted(path) && lowercase(path.extension().string()) != ".frm";
  });
  std::ranges::stable_partition(candidates, is_wanted);
  for (const fs::path& path : candidates) {
    std::string text;
    try {
      text = without_mail_damage(decode_text(read_file(path)));
    } catch (const InputError& error) {
      if (is_wanted(path))
        throw InputError(fmt::format("cannot read its formulas in {}: {}", path.string(), error.what()));
    }
    const bool has_entries = lowercase(path.extension().string()) == ".par";
    if (const auto found = formula_among(text, name, has_entries ? "frm:" : "")) return *found;
  }
  throw InputError(fmt::format("its formula {} of {} is not in the file itself, nor in {}", in_quotes(name),
                               in_quotes(file), places_searched()));
}

std::string FormulaLibrary::palette(std::string_view file) const {
  for (const fs::path& path : files()) {
    if (lowercase(path.filename().string()) == bare_name(file, ".map")) return decode_text(read_file(path));
  }
  throw InputError(fmt::format("the file {} is not in {}", in_quotes(file), places_searched()));
}

}  // namespace escapade
