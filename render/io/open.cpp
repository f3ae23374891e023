#include "render/io/open.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "render/io/peers/peers.h"
#include "render/io/png_text.h"
#include "render/io/scene_file.h"
#include "render/io/text.h"

namespace escapade {
namespace {

enum class Format : std::uint8_t { scene, palette, kfr, kfp, fraktaler, xaos, fractint, map, ugr, ggr };

std::optional<Format> format_by_name(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Format>, 11> extensions{{{".escapade", Format::scene},
                                                                            {".palette", Format::palette},
                                                                            {".kfr", Format::kfr},
                                                                            {".kfp", Format::kfp},
                                                                            {".f3.toml", Format::fraktaler},
                                                                            {".xpf", Format::xaos},
                                                                            {".par", Format::fractint},
                                                                            {".map", Format::map},
                                                                            {".ugr", Format::ugr},
                                                                            {".gradient", Format::ugr},
                                                                            {".ggr", Format::ggr}}};
  for (const auto& [extension, format] : extensions) {
    if (lowercase(name).ends_with(extension)) return format;
  }
  return std::nullopt;
}

/// Goes by the first line that only one format could have.
std::optional<Format> format_by_content(std::string_view text) {
  bool has_stops = false;
  bool has_format = false;
  bool has_brace = false;
  for (const std::string_view whole_line : split(text, '\n')) {
    const std::string_view line = trim(whole_line);
    if (line.empty() || line[0] == ';' || line[0] == '#') continue;
    const std::string_view key = trim(line.substr(0, line.find('=')));
    const auto starts = [&](std::initializer_list<std::string_view> list) {
      return std::ranges::any_of(list, [&](auto start) { return line.starts_with(start); });
    };
    const auto is_key = [&](std::initializer_list<std::string_view> list) {
      return key != line && std::ranges::find(list, key) != list.end();
    };
    if (starts({"GIMP Gradient"})) return Format::ggr;
    if (starts({"(initstate", "(formula", "(view"})) return Format::xaos;
    if (starts({"Re:", "Im:", "Zoom:", "FractalType:"})) return Format::kfr;
    if (starts({"Colors:"}) && text.find("Zoom:") == std::string_view::npos) return Format::kfp;
    if (starts({"location.", "bailout.", "transform.", "[location]", "[bailout]", "[[formula]]"}) ||
        is_key({"program", "location"}))
      return Format::fraktaler;
    has_brace = has_brace || line.find('{') != std::string_view::npos;
    if (has_brace && line.find("gradient:") != std::string_view::npos) return Format::ugr;
    if (has_brace && (line.find("type=") != std::string_view::npos || starts({"reset"}))) return Format::fractint;
    if (is_key({"set", "re", "im", "zoom", "c_re", "c_im", "iterations"})) return Format::scene;
    has_stops = has_stops || is_key({"stops"});
    has_format = has_format || is_key({"format"});
    if (!has_format && words(line).size() == 3 && line.find_first_not_of("0123456789 \t") == std::string_view::npos)
      return Format::map;
  }
  if (has_stops) return Format::palette;
  return has_format ? std::optional(Format::scene) : std::nullopt;
}

Document read_as(Format format, std::string_view text, const std::string& name, const OpenContext& context) {
  Document document{context.base};
  Palette& palette = document.scene.look.palette;
  switch (format) {
    case Format::scene: return read_scene(text);
    case Format::kfr: return read_kfr(text, name, context);
    case Format::fraktaler: return read_fraktaler(text, context);
    case Format::xaos: return read_xaos(text, name, context);
    case Format::fractint: return read_fractint(text, context);
    case Format::kfp: document = read_kfp(text, name, context); break;
    case Format::palette: palette = read_palette(text).palette; break;
    case Format::map: palette = read_map(text, name, document.warnings); break;
    case Format::ugr: palette = read_ugr(text, context.entry, document.warnings); break;
    case Format::ggr: palette = read_ggr(text, name, document.warnings); break;
  }
  set_palette(document.scene.look, palette);
  return document;
}

std::string stem_of(std::string_view name) {
  const std::string stem = std::filesystem::path(name).stem();
  return stem.empty() ? "imported" : stem;
}

Document open_text(std::string_view bytes, std::string_view name, const OpenContext& context) {
  const std::string text = decode_text(bytes);
  if (trim(text).empty()) throw InputError("it is empty");
  std::optional<Format> format = format_by_name(name);
  if (!format) format = format_by_content(text);
  if (!format) throw InputError("it is not a location or palette of any known format");
  Document document = read_as(*format, text, stem_of(name), context);
  validate(document.scene);
  return document;
}

Document open_png(std::istream& stream, std::string_view name, const OpenContext& context) {
  const std::vector<PngText> texts = read_png_texts(stream);
  for (const PngText& text : texts) {
    if (text.keyword == scene_keyword) return open_text(text.text, ".escapade", context);
  }
  for (const PngText& text : texts) {
    const std::string keyword = lowercase(text.keyword);
    if (keyword != "comment" && keyword != "metadata") continue;
    const std::optional<Format> format = format_by_content(decode_text(text.text));
    if (format && format != Format::map) return open_text(text.text, stem_of(name) + ".png", context);
  }
  throw InputError("the PNG carries no scene or location");
}

}  // namespace

Document open_bytes(std::string_view bytes, std::string_view name, const OpenContext& context) {
  if (!bytes.starts_with(png_signature.substr(0, 4))) return open_text(bytes, name, context);
  std::istringstream stream{std::string(bytes)};
  return open_png(stream, name, context);
}

Document open_file(const std::filesystem::path& path, const OpenContext& context) try {
  const std::string name = path.filename();
  std::error_code ignored;
  if (std::filesystem::is_regular_file(path, ignored)) {
    // A poster is far past the limit for text, and only its text is read.
    std::ifstream stream(path, std::ios::binary);
    std::string start(4, '\0');
    if (stream.read(start.data(), 4) && png_signature.starts_with(start))
      return open_png(stream.seekg(0), name, context);
    if (stream.is_open() && lowercase(name).ends_with(".png")) throw InputError("it is not a PNG");
  }
  return open_bytes(read_file(path), name, context);
} catch (const ChoiceNeeded& error) {
  throw ChoiceNeeded(fmt::format("{}: {}", path.string(), error.what()), *error.names);
} catch (const InputError& error) {
  throw InputError(fmt::format("cannot open {}: {}", path.string(), error.what()));
}

Document open_pasted(std::string_view text, const OpenContext& context) {
  const std::string_view line = trim(text);
  if (line.starts_with("file:///"))
    return open_file(unescaped(line.substr(7, line.find_first_of("\r\n") - 7), '%'), context);
  if (line.starts_with('/') && line.find('\n') == std::string_view::npos) return open_file(line, context);
  // Forums and chats put a fence round code.
  if (line.starts_with("```") && line.ends_with("\n```"))
    text = line.substr(0, line.size() - 3).substr(line.find('\n'));
  try {
    return open_text(text, "", context);
  } catch (const ChoiceNeeded&) {
    throw;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot open the pasted text: {}", error.what()));
  }
}

void save_file(const std::filesystem::path& path, const Document& document) {
  const std::optional<Format> format = format_by_name(path.filename().string());
  if (format == Format::scene) {
    write_file(path, write_scene(document));
  } else if (format == Format::palette) {
    write_file(path, write_palette(document.scene.look.palette));
  } else if (format == Format::kfr) {
    write_file(path, write_kfr(document.scene));
  } else if (format == Format::fraktaler) {
    write_file(path, write_fraktaler(document.scene));
  } else {
    throw InputError(
        fmt::format("cannot save {}: the name must end in .escapade, .kfr, .f3.toml or .palette", path.string()));
  }
}

}  // namespace escapade
