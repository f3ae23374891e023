// A list of colours such as #102a43, as palette sites give them.
#include "render/io/formats.h"
#include "render/io/text/names.h"
#include "render/io/text/text.h"

namespace escapade {
namespace {

/// Each with its #.
std::vector<std::string> codes_in(std::string_view text) {
  std::string spaced = lowercase(text);
  std::ranges::replace_if(
      spaced, [](char letter) { return std::string_view(",;\"'[]").find(letter) != std::string_view::npos; }, ' ');
  std::vector<std::string> codes;
  for (const std::string_view word : words(spaced))
    codes.push_back((word.starts_with('#') ? "" : "#") + std::string(word));
  return codes;
}

bool is_code(const std::string& code) {
  return code.size() == 7 && code.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
}

/// A title may stand above them.
std::string_view without_title(std::string_view text) {
  text = trim(text);
  const std::size_t end = text.find('\n');
  return end != std::string_view::npos && std::ranges::none_of(codes_in(text.substr(0, end)), is_code)
             ? text.substr(end)
             : text;
}

bool is_colour_list(const Lines& lines) {
  const std::string_view text = without_title(lines.whole_text());
  // Without a # or a letter, they could as well be numbers.
  if (text.size() > 16 * most_stops || text.find_first_of("#abcdfABCDF") == std::string_view::npos) return false;
  const std::vector<std::string> codes = codes_in(text);
  return codes.size() >= 2 && std::ranges::all_of(codes, is_code);
}

Document read_colour_list(std::string_view text, const OpenContext& context) {
  std::vector<Colour> colours;
  for (const std::string& code : codes_in(without_title(text))) colours.push_back(parse_colour(code, "each item"));
  if (colours.empty()) throw InputError("it has no colours");
  return context.with_palette(even_palette(context.name, colours));
}

}  // namespace

constexpr FileFormat hex_colours_format{"", ".hex", is_colour_list, read_colour_list};

}  // namespace escapade
