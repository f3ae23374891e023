#include "render/io/formats.h"

#include <algorithm>
#include <array>

#include "render/io/labels.h"
#include "render/io/peers/peers.h"
#include "render/io/text.h"

namespace escapade {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

using Words = std::initializer_list<std::string_view>;

struct Line {
  explicit Line(std::string_view whole)
      : text(trim(whole)), key(trim(text.substr(0, text.find('=')))), lower(lowercase(text)) {}

  [[nodiscard]] bool starts(Words list) const {
    return std::ranges::any_of(list, [this](std::string_view start) { return text.starts_with(start); });
  }
  [[nodiscard]] bool starts_in_any_case(Words list) const {
    return std::ranges::any_of(list, [this](std::string_view start) { return lower.starts_with(start); });
  }
  [[nodiscard]] bool holds(Words list) const {
    return std::ranges::any_of(list, [this](std::string_view part) { return lower.find(part) != nowhere; });
  }
  [[nodiscard]] bool sets(Words keys) const { return key != text && std::ranges::find(keys, key) != keys.end(); }

  std::string_view text;
  std::string_view key;
  std::string lower;
};

/// Lines that leave no doubt, wherever they are.
std::optional<Format> format_by_mark(const Line& line, bool is_in_braces) {
  if (line.starts_in_any_case({"gimp gradient"})) return Format::ggr;
  if (line.starts_in_any_case({"gimp palette"})) return Format::gpl;
  if (line.starts_in_any_case({"gnofract4d parameter file"})) return Format::gnofract;
  if (line.starts_in_any_case({"app=fractadyne"})) return Format::fractadyne;
  if (line.starts_in_any_case({"(initstate", "(formula", "(view"})) return Format::xaos;
  if (line.starts({"location.", "bailout.", "transform.", "[location]", "[bailout]", "[[formula]]"}) ||
      line.sets({"program"}) || (line.sets({"location"}) && line.holds({"{"})))
    return Format::fraktaler;
  if (line.sets({"set"})) return Format::scene;
  if (line.holds({"xaos.app?", "xaos.app/?"}) && !line.sets({"name", "credit"})) return Format::xaos_link;
  if (is_in_braces && (line.holds({"fractal:", "mapping:"}) || line.starts({"::"}))) return Format::ultra_fractal;
  if (is_in_braces && line.holds({"gradient:"})) return Format::ugr;
  if ((is_in_braces && (line.holds({"type="}) || line.starts({"reset"}))) || line.holds({"center-mag=", "corners="}))
    return Format::fractint;
  return std::nullopt;
}

/// What the lines of a text without such a mark suggest.
class Hints {
 public:
  void add(const Line& line) {
    const bool is_scene_key = line.sets({"re", "im", "zoom", "c_re", "c_im", "iterations", "rotate"});
    // Other letter cases and other words for the same things are what people type.
    has_other_label_ = has_other_label_ || (!is_scene_key && line.key != line.text && !line.key.starts_with("light_") &&
                                            meaning_of(line.key) != Meaning::none);
    has_format_ = has_format_ || line.sets({"format"});
    has_stops_ = has_stops_ || line.sets({"stops"});
    has_quoted_parts_ += line.sets({"real", "imag"}) && line.holds({"\"", "'"}) ? 1 : 0;
    has_imagina_keys_ += line.starts({"Formula:", "Size:"}) || line.text == "Location:" ? 1 : 0;
    if (first_) return;
    if (line.starts({"Re:", "Im:", "Zoom:"}) || line.starts_in_any_case({"fractaltype:"})) first_ = Format::kfr;
    if (line.starts_in_any_case({"colors:"})) has_colours_ = true;
    if (is_scene_key && !line.sets({"rotate"})) first_ = Format::scene;
    if (is_fractal_shark_line(line.text)) first_ = Format::fractal_shark;
    if (!has_format_ && words(line.text).size() == 3 && line.text.find_first_not_of("0123456789 \t") == nowhere)
      first_ = Format::map;
  }

  [[nodiscard]] Format verdict(std::string_view text) const {
    if (has_imagina_keys_ >= 3) return Format::imagina;
    if (has_quoted_parts_ == 2) return Format::rust_fractal;
    if (has_colours_) return lowercase(text).find("zoom:") == nowhere ? Format::kfp : Format::kfr;
    if (first_ == Format::scene && has_other_label_ && !has_format_) return Format::typed;
    if (first_) return *first_;
    if (has_stops_) return Format::palette;
    return has_format_ ? Format::scene : Format::typed;
  }

 private:
  std::optional<Format> first_;
  bool has_other_label_ = false;
  bool has_format_ = false;
  bool has_stops_ = false;
  bool has_colours_ = false;
  int has_quoted_parts_ = 0;
  int has_imagina_keys_ = 0;
};

}  // namespace

std::optional<Format> format_by_name(std::string_view file_name) {
  constexpr auto extensions = std::to_array<std::pair<std::string_view, Format>>({{".escapade", Format::scene},
                                                                                  {".palette", Format::palette},
                                                                                  {".kfr", Format::kfr},
                                                                                  {".kfp", Format::kfp},
                                                                                  {".f3.toml", Format::fraktaler},
                                                                                  {".xpf", Format::xaos},
                                                                                  {".par", Format::fractint},
                                                                                  {".map", Format::map},
                                                                                  {".upr", Format::ultra_fractal},
                                                                                  {".ugr", Format::ugr},
                                                                                  {".gradient", Format::ugr},
                                                                                  {".ggr", Format::ggr},
                                                                                  {".gpl", Format::gpl},
                                                                                  {".fct", Format::gnofract},
                                                                                  {".fdn", Format::fractadyne},
                                                                                  {".imt", Format::imagina}});
  for (const auto& [extension, format] : extensions) {
    if (lowercase(file_name).ends_with(extension)) return format;
  }
  return std::nullopt;
}

Format format_by_content(std::string_view text) {
  Hints hints;
  bool is_in_braces = false;
  for (const std::string_view whole_line : split(text, '\n')) {
    const Line line(whole_line);
    if (line.text.empty() || line.starts({";", "#"})) continue;
    is_in_braces = is_in_braces || line.holds({"{"});
    if (const auto format = format_by_mark(line, is_in_braces)) return *format;
    hints.add(line);
  }
  return hints.verdict(text);
}

std::string_view description_of(Format format) {
  switch (format) {
    case Format::kfr: return "a Kalles Fraktaler location";
    case Format::fraktaler: return "a Fraktaler 3 location";
    case Format::xaos: return "a XaoS position";
    case Format::xaos_link: return "a XaoS link";
    case Format::fractint: return "a Fractint entry";
    case Format::ultra_fractal: return "Ultra Fractal parameters";
    case Format::gnofract: return "a Gnofract 4D file";
    case Format::fractadyne: return "a Fractadyne location";
    case Format::rust_fractal: return "a rust-fractal location";
    case Format::fractal_shark: return "a FractalShark location";
    case Format::typed: return "typed text";
    default: return "";
  }
}

}  // namespace escapade
